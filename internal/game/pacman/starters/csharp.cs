// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output to Console.Error; standard output is for the answer alone.
using System;
using System.Collections.Generic;

struct Pac { public int Id, X, Y; }

struct Pellet { public int X, Y, Value; }

class Player
{
    static void Main()
    {
        string[] size = Console.ReadLine().Split(' ');
        int width = int.Parse(size[0]), height = int.Parse(size[1]);
        var rows = new string[height]; // '#' is wall, ' ' is floor
        for (int y = 0; y < height; y++) rows[y] = Console.ReadLine();

        // A turn's first line is: myScore opponentScore
        for (int turn = 0; Console.ReadLine() != null; turn++)
        {
            var pacs = new List<Pac>();
            for (int count = int.Parse(Console.ReadLine()); count > 0; count--)
            {
                string[] f = Console.ReadLine().Split(' '); // id mine x y type speedTurnsLeft cooldown
                if (f[1] == "1" && f[4] != "DEAD") pacs.Add(new Pac { Id = int.Parse(f[0]), X = int.Parse(f[2]), Y = int.Parse(f[3]) });
            }
            var pellets = new List<Pellet>();
            for (int count = int.Parse(Console.ReadLine()); count > 0; count--)
            {
                string[] f = Console.ReadLine().Split(' ');
                pellets.Add(new Pellet { X = int.Parse(f[0]), Y = int.Parse(f[1]), Value = int.Parse(f[2]) });
            }

            var commands = new List<string>();
            foreach (Pac pac in pacs)
            {
                // With no pellet in sight, wander: the target changes every eight turns.
                int x = (turn / 8 * 13 + pac.Id * 7) % width, y = (turn / 8 * 5 + pac.Id * 3) % height;
                int best = int.MaxValue;
                foreach (Pellet pellet in pellets)
                {
                    int cost = Math.Abs(pellet.X - pac.X) + Math.Abs(pellet.Y - pac.Y);
                    if (cost < best)
                    {
                        best = cost;
                        x = pellet.X;
                        y = pellet.Y;
                    }
                }
                commands.Add($"MOVE {pac.Id} {x} {y}");
            }
            Console.WriteLine(string.Join("|", commands));
        }
    }
}
