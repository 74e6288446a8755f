// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with eprintfn.
open System

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
let black = 3
let random = Random(1)

let readWords () =
    match Console.ReadLine() with
    | null -> exit 0 // the game is over
    | line -> line.Split(' ')

// Reads a line and returns the integers after its first word.
let readNumbers () = readWords () |> Array.tail |> Array.map int

// Returns a legal station and ticket, or -1 and -1 if there is none.
let randomMove links (tickets: int[]) police =
    let moves =
        [| for kind, neighbour in links do
               for ticket in 0 .. tickets.Length - 1 do
                   if tickets.[ticket] > 0 && (ticket = kind || ticket = black) && not (Array.contains neighbour police) then
                       [| neighbour; ticket |] |]
    if moves.Length = 0 then [| -1; -1 |] else moves.[random.Next moves.Length]

let isPolice = readWords().[2] = "police" // or "mrx"
let links: (int * int) list [] = Array.create (readNumbers().[0] + 1) [] // by station: kind of link, neighbour
let starts = readNumbers () |> Array.tail
for _ in 1 .. readNumbers().[0] do
    let link = readWords () |> Array.map int
    let kind, a, b = link.[0], link.[1], link.[2]
    links.[a] <- (kind, b) :: links.[a]
    links.[b] <- (kind, a) :: links.[b]
stdout.WriteLine "ready"

while true do
    let turn = readNumbers().[0]
    let x = readNumbers().[0] // the police get 0 unless Mr. X shows himself this turn
    let log = if isPolice then readNumbers () else [||] // his ticket on each turn
    let police = readNumbers ()
    let xTickets = readNumbers () // taxi, bus, underground, black, double move
    let policeTickets = readNumbers () |> Array.chunkBySize 3 // taxi, bus and underground for each officer
    readWords () |> ignore // go, or skip when a double move makes the police miss this turn

    let moveOfficer i =
        let move = randomMove links.[police.[i]] policeTickets.[i] police
        if move.[0] <> -1 then police.[i] <- move.[0] // officers move in order
        move
    let answer = if isPolice then Array.collect moveOfficer [| 0..4 |] else randomMove links.[x] xTickets.[..3] police
    stdout.WriteLine(answer |> Array.map string |> String.concat " ")
