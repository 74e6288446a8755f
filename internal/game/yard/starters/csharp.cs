// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to Console.Error.
using System;
using System.Collections.Generic;
using System.Linq;

class Player
{
    // Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
    const int Black = 3;

    static readonly Random random = new Random(1);
    static List<(int Kind, int To)>[] links; // by station

    static string[] ReadWords()
    {
        string line = Console.ReadLine();
        if (line == null) Environment.Exit(0); // the game is over
        return line.Split(' ');
    }

    // Reads a line and returns the integers after its first word.
    static int[] ReadNumbers() => ReadWords().Skip(1).Select(int.Parse).ToArray();

    // Returns a legal move, or (-1, -1) if there is none.
    static (int To, int Ticket) RandomMove(int station, int[] tickets, int[] police)
    {
        var moves = new List<(int, int)>();
        foreach (var link in links[station])
        {
            for (int ticket = 0; ticket < tickets.Length; ticket++)
            {
                if (tickets[ticket] > 0 && (ticket == link.Kind || ticket == Black) && !police.Contains(link.To)) moves.Add((link.To, ticket));
            }
        }
        return moves.Count == 0 ? (-1, -1) : moves[random.Next(moves.Count)];
    }

    static void Main()
    {
        bool isPolice = ReadWords()[2] == "police"; // or "mrx"
        int stations = ReadNumbers()[0];
        int[] starts = ReadNumbers(); // their number, then the stations
        links = Enumerable.Range(0, stations + 1).Select(_ => new List<(int, int)>()).ToArray();
        for (int count = ReadNumbers()[0]; count > 0; count--)
        {
            int[] link = ReadWords().Select(int.Parse).ToArray(); // kind, station, station
            links[link[1]].Add((link[0], link[2]));
            links[link[2]].Add((link[0], link[1]));
        }
        Console.WriteLine("ready");

        while (true)
        {
            int turn = ReadNumbers()[0];
            int x = ReadNumbers()[0]; // the police get 0 unless Mr. X shows himself this turn
            int[] log = isPolice ? ReadNumbers() : null; // his ticket on each turn
            int[] police = ReadNumbers();
            int[] xTickets = ReadNumbers(); // taxi, bus, underground, black, double move
            int[] policeTickets = ReadNumbers(); // taxi, bus and underground for each officer
            ReadWords(); // "go", or "skip" when a double move makes the police miss this turn

            var moves = new List<(int To, int Ticket)>();
            if (isPolice)
            {
                for (int i = 0; i < 5; i++)
                {
                    moves.Add(RandomMove(police[i], policeTickets.Skip(3 * i).Take(3).ToArray(), police));
                    if (moves[i].To != -1) police[i] = moves[i].To; // officers move in order
                }
            }
            else
            {
                moves.Add(RandomMove(x, xTickets.Take(4).ToArray(), police));
            }
            Console.WriteLine(string.Join(" ", moves.Select(move => $"{move.To} {move.Ticket}")));
        }
    }
}
