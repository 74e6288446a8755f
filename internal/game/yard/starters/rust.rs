// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with eprintln!.

/// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
const BLACK: i32 = 3;

fn read_line() -> String {
    let mut line = String::new();
    if std::io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0); // the game is over
    }
    line
}

/// The integers of a line, without its word.
fn read_numbers() -> Vec<i32> {
    read_line().split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

struct Bot {
    /// By station: (kind of link, neighbour).
    links: Vec<Vec<(i32, i32)>>,
    random: u64,
}

impl Bot {
    /// A legal (station, ticket), or (-1, -1) if there is none.
    fn random_move(&mut self, station: i32, tickets: &[i32], police: &[i32]) -> (i32, i32) {
        let mut moves = Vec::new();
        for &(kind, to) in &self.links[station as usize] {
            for (ticket, &count) in (0..).zip(tickets) {
                if count > 0 && (ticket == kind || ticket == BLACK) && !police.contains(&to) {
                    moves.push((to, ticket));
                }
            }
        }
        if moves.is_empty() {
            return (-1, -1);
        }
        self.random = self.random * 48271 % 2147483647;
        moves[self.random as usize % moves.len()]
    }
}

fn main() {
    let is_police = read_line().contains("police"); // or "mrx"
    let stations = read_numbers()[0] as usize;
    let _starts = read_numbers(); // their number, then the stations
    let mut bot = Bot { links: vec![Vec::new(); stations + 1], random: 1 };
    for _ in 0..read_numbers()[0] {
        let link = read_numbers();
        let (kind, a, b) = (link[0], link[1], link[2]);
        bot.links[a as usize].push((kind, b));
        bot.links[b as usize].push((kind, a));
    }
    println!("ready");

    loop {
        let _turn = read_numbers()[0];
        let x = read_numbers()[0]; // the police get 0 unless Mr. X shows himself this turn
        let _log = if is_police { read_numbers() } else { Vec::new() }; // his ticket on each turn
        let mut police = read_numbers();
        let x_tickets = read_numbers(); // taxi, bus, underground, black, double move
        let police_tickets = read_numbers(); // taxi, bus and underground for each officer
        read_line(); // "go", or "skip" when a double move makes the police miss this turn

        let mut answer = Vec::new();
        if is_police {
            for i in 0..5 {
                let (to, ticket) = bot.random_move(police[i], &police_tickets[3 * i..3 * i + 3], &police);
                if to != -1 {
                    police[i] = to; // officers move in order
                }
                answer.push(format!("{} {}", to, ticket));
            }
        } else {
            let (to, ticket) = bot.random_move(x, &x_tickets[..4], &police);
            answer.push(format!("{} {}", to, ticket));
        }
        println!("{}", answer.join(" "));
    }
}
