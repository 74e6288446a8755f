use std::{collections::HashSet, io, thread};

fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { (unsafe { std::ptr::read_volatile(&depth(n - 1)) }) + 1 }
}

fn main() {
    let _seeded: HashSet<u32> = HashSet::new();
    for line in io::stdin().lines() {
        let threads: Vec<_> = (0..4).map(|_| thread::spawn(|| depth(10_000))).collect();
        let sum: u32 = threads.into_iter().map(|t| t.join().unwrap()).sum();
        println!("{}", line.unwrap().parse::<u32>().unwrap() + sum + depth(360_000));
    }
}
