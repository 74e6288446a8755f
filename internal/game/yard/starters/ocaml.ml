(* Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with prerr_endline. *)

(* Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry). *)
let black = 3

let read_words () = String.split_on_char ' ' (try input_line stdin with End_of_file -> exit 0)

(* Reads a line and returns the integers after its first word. *)
let read_numbers () = read_words () |> List.tl |> List.map int_of_string |> Array.of_list

(* Returns a legal station and ticket, or -1 and -1 if there is none. *)
let random_move links tickets police =
  let along (kind, neighbour) =
    List.init (Array.length tickets) (fun ticket -> (neighbour, ticket))
    |> List.filter (fun (_, ticket) -> tickets.(ticket) > 0 && (ticket = kind || ticket = black))
  in
  match links |> List.filter (fun (_, neighbour) -> not (Array.mem neighbour police)) |> List.concat_map along with
  | [] -> (-1, -1)
  | moves -> List.nth moves (Random.int (List.length moves))

let () =
  let is_police = List.nth (read_words ()) 2 = "police" in
  let links = Array.make ((read_numbers ()).(0) + 1) [] in (* by station: kind of link, neighbour *)
  let _starts = read_numbers () in (* the number of start stations, then the stations *)
  for _ = 1 to (read_numbers ()).(0) do
    Scanf.sscanf (input_line stdin) "%d %d %d" (fun kind a b ->
        links.(a) <- (kind, b) :: links.(a);
        links.(b) <- (kind, a) :: links.(b))
  done;
  print_endline "ready";

  while true do
    let _turn = (read_numbers ()).(0) in
    let x = (read_numbers ()).(0) in (* the police get 0 unless Mr. X shows himself this turn *)
    let _log = if is_police then read_numbers () else [||] in (* his ticket on each turn *)
    let police = read_numbers () in
    let x_tickets = read_numbers () in (* taxi, bus, underground, black, double move *)
    let police_tickets = read_numbers () in (* taxi, bus and underground for each officer *)
    ignore (read_words ()); (* go, or skip when a double move makes the police miss this turn *)

    let move_officer i =
      let station, ticket = random_move links.(police.(i)) (Array.sub police_tickets (3 * i) 3) police in
      if station <> -1 then police.(i) <- station; (* officers move in order *)
      (station, ticket)
    in
    let moves = if is_police then Array.init 5 move_officer else [| random_move links.(x) (Array.sub x_tickets 0 4) police |] in
    moves |> Array.to_list |> List.map (fun (station, ticket) -> Printf.sprintf "%d %d" station ticket) |> String.concat " " |> print_endline
  done
