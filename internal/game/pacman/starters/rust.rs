// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output with eprintln!; standard output is for the answer alone.
struct Pac { id: i32, x: i32, y: i32 }
#[allow(dead_code)]
struct Pellet { x: i32, y: i32, value: i32 }

/// Reads a line, or exits at the end of the game.
fn read_line() -> String {
    let mut line = String::new();
    if std::io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0);
    }
    line.trim_end_matches('\n').to_string()
}

fn read_numbers() -> Vec<i32> {
    read_line().split(' ').map(number).collect()
}

fn number(field: &str) -> i32 {
    field.parse().unwrap()
}

fn main() {
    let size = read_numbers();
    let (width, height) = (size[0], size[1]);
    let _rows: Vec<String> = (0..height).map(|_| read_line()).collect(); // '#' is wall, ' ' is floor

    for turn in 0.. {
        let _scores = read_numbers(); // mine, the opponent's
        let mut pacs = Vec::new();
        for _ in 0..number(&read_line()) {
            let line = read_line();
            let f: Vec<&str> = line.split(' ').collect(); // id mine x y type speedTurnsLeft cooldown
            if f[1] == "1" && f[4] != "DEAD" {
                pacs.push(Pac { id: number(f[0]), x: number(f[2]), y: number(f[3]) });
            }
        }
        let mut pellets = Vec::new();
        for _ in 0..number(&read_line()) {
            let f = read_numbers();
            pellets.push(Pellet { x: f[0], y: f[1], value: f[2] });
        }

        let mut commands = Vec::new();
        for pac in &pacs {
            let (x, y) = match pellets.iter().min_by_key(|p| (p.x - pac.x).abs() + (p.y - pac.y).abs()) {
                Some(pellet) => (pellet.x, pellet.y),
                // Wander: the target changes every eight turns.
                None => ((turn / 8 * 13 + pac.id * 7) % width, (turn / 8 * 5 + pac.id * 3) % height),
            };
            commands.push(format!("MOVE {} {} {}", pac.id, x, y));
        }
        println!("{}", commands.join("|"));
    }
}
