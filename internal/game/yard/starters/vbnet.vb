' Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to Console.Error.
Module Player
    ' Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
    Const Black As Integer = 3

    ReadOnly Dice As New Random(1)
    ReadOnly Links As New List(Of (Kind As Integer, Station As Integer, Neighbour As Integer))

    Function ReadWords() As String()
        Dim line = Console.ReadLine()
        If line Is Nothing Then Environment.Exit(0) ' the game is over
        Return line.Split(" "c)
    End Function

    ' Reads a line and returns the integers after its first word.
    Function ReadNumbers() As Integer()
        Return ReadWords().Skip(1).Select(Function(word) Integer.Parse(word)).ToArray()
    End Function

    ' Returns a legal station and ticket, or -1 and -1 if there is none.
    Function RandomMove(station As Integer, tickets As Integer(), police As Integer()) As Integer()
        Dim moves As New List(Of Integer())
        For Each link In Links
            If link.Station <> station OrElse police.Contains(link.Neighbour) Then Continue For
            For ticket = 0 To tickets.Length - 1
                If tickets(ticket) > 0 AndAlso (ticket = link.Kind OrElse ticket = Black) Then moves.Add({link.Neighbour, ticket})
            Next
        Next
        Return If(moves.Count = 0, {-1, -1}, moves(Dice.Next(moves.Count)))
    End Function

    Sub Main()
        Dim isPolice = ReadWords()(2) = "police" ' or "mrx"
        Dim stations = ReadNumbers()(0)
        Dim starts = ReadNumbers() ' the number of start stations, then the stations
        For count = 1 To ReadNumbers()(0)
            Dim link = ReadWords().Select(Function(word) Integer.Parse(word)).ToArray()
            Links.Add((link(0), link(1), link(2)))
            Links.Add((link(0), link(2), link(1)))
        Next
        Console.WriteLine("ready")

        While True
            Dim turn = ReadNumbers()(0)
            Dim x = ReadNumbers()(0) ' the police get 0 unless Mr. X shows himself this turn
            Dim log = If(isPolice, ReadNumbers(), Nothing) ' his ticket on each turn
            Dim police = ReadNumbers()
            Dim xTickets = ReadNumbers() ' taxi, bus, underground, black, double move
            Dim policeTickets = ReadNumbers() ' taxi, bus and underground for each officer
            ReadWords() ' go, or skip when a double move makes the police miss this turn

            Dim answer As New List(Of Integer)
            If isPolice Then
                For i = 0 To 4
                    Dim move = RandomMove(police(i), policeTickets.Skip(3 * i).Take(3).ToArray(), police)
                    If move(0) <> -1 Then police(i) = move(0) ' officers move in order
                    answer.AddRange(move)
                Next
            Else
                answer.AddRange(RandomMove(x, xTickets.Take(4).ToArray(), police))
            End If
            Console.WriteLine(String.Join(" ", answer))
        End While
    End Sub
End Module
