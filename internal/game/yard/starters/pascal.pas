// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to StdErr.
program Bot;
{$mode objfpc}{$H+}
uses SysUtils;

const
  // Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
  Black = 3;

type
  TNumbers = array of Integer;
  TMove = record Station, Ticket: Integer; end;

var
  Links: array of record Kind, A, B: Integer; end;

function ReadWords: TStringArray;
var
  Line: String;
begin
  if Eof(Input) then Halt(0); // the game is over
  ReadLn(Line);
  Result := Line.Split([' ']);
end;

// Reads a line and returns the integers after its first word.
function ReadNumbers: TNumbers;
var
  Word: String;
begin
  Result := nil;
  for Word in Copy(ReadWords, 1) do Insert(StrToInt(Word), Result, Length(Result));
end;

// Returns a legal station and ticket, or -1 and -1 if there is none.
function RandomMove(Station: Integer; Tickets, Police: TNumbers): TMove;
var
  I, Neighbour, Officer, Ticket, Seen: Integer;
  Occupied: Boolean;
begin
  Result.Station := -1;
  Result.Ticket := -1;
  Seen := 0;
  for I := 0 to High(Links) do
  begin
    if (Links[I].A <> Station) and (Links[I].B <> Station) then Continue;
    Neighbour := Links[I].A + Links[I].B - Station;
    Occupied := False;
    for Officer in Police do Occupied := Occupied or (Officer = Neighbour);
    for Ticket := 0 to High(Tickets) do
      if (Tickets[Ticket] > 0) and ((Ticket = Links[I].Kind) or (Ticket = Black)) and not Occupied then
      begin
        Inc(Seen);
        if Random(Seen) > 0 then Continue; // so that each legal move is as likely to be kept
        Result.Station := Neighbour;
        Result.Ticket := Ticket;
      end;
  end;
end;

var
  IsPolice: Boolean;
  I, Stations, Turn, X: Integer;
  Starts, Log, Police, XTickets, PoliceTickets: TNumbers;
  Move: TMove;
begin
  IsPolice := ReadWords[2] = 'police'; // or 'mrx'
  Stations := ReadNumbers[0];
  Starts := ReadNumbers; // the number of start stations, then the stations
  SetLength(Links, ReadNumbers[0]);
  for I := 0 to High(Links) do ReadLn(Links[I].Kind, Links[I].A, Links[I].B);
  WriteLn('ready');
  Flush(Output);

  while True do
  begin
    Turn := ReadNumbers[0];
    X := ReadNumbers[0]; // the police get 0 unless Mr. X shows himself this turn
    if IsPolice then Log := ReadNumbers; // his ticket on each turn
    Police := ReadNumbers;
    XTickets := ReadNumbers; // taxi, bus, underground, black, double move
    PoliceTickets := ReadNumbers; // taxi, bus and underground for each officer
    ReadWords; // go, or skip when a double move makes the police miss this turn

    if IsPolice then
      for I := 0 to 4 do
      begin
        Move := RandomMove(Police[I], Copy(PoliceTickets, 3 * I, 3), Police);
        if Move.Station <> -1 then Police[I] := Move.Station; // officers move in order
        Write(Move.Station, ' ', Move.Ticket, ' ');
      end
    else
    begin
      Move := RandomMove(X, Copy(XTickets, 0, 4), Police);
      Write(Move.Station, ' ', Move.Ticket);
    end;
    WriteLn;
    Flush(Output);
  end;
end.
