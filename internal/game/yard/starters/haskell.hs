-- Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to stderr.
import Control.Monad
import System.Exit
import System.IO

-- Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
black :: Int
black = 3

-- The kind of link, a station and its neighbour.
type Link = (Int, Int, Int)

readWords :: IO [String]
readWords = do
    ended <- isEOF
    when ended exitSuccess
    words <$> getLine

-- Reads a line and returns the integers after its first word.
readNumbers :: IO [Int]
readNumbers = map read . drop 1 <$> readWords

-- Returns a legal station and ticket, or -1 and -1 if there is none.
randomMove :: Int -> [Link] -> Int -> [Int] -> [Int] -> (Int, Int)
randomMove dice links station tickets police
    | null moves = (-1, -1)
    | otherwise = moves !! (dice `div` 65536 `mod` length moves)
  where
    moves = [ (to, ticket)
            | (kind, from, to) <- links, from == station, to `notElem` police
            , (ticket, left) <- zip [0 ..] tickets, left > 0, ticket == kind || ticket == black ]

-- Officers move in order, so each sees where those before have gone.
policeMoves :: Int -> [Link] -> [Int] -> [Int] -> [Int] -> [(Int, Int)]
policeMoves _ _ _ [] _ = []
policeMoves dice links moved (station : waiting) tickets =
    move : policeMoves dice links ((if to == -1 then station else to) : moved) waiting (drop 3 tickets)
  where
    move@(to, _) = randomMove dice links station (take 3 tickets) (moved ++ waiting)

main :: IO ()
main = do
    hSetBuffering stdout LineBuffering
    isPolice <- elem "police" <$> readWords -- or "mrx"
    [stations] <- readNumbers
    starts <- drop 1 <$> readNumbers
    [count] <- readNumbers
    links <- fmap concat . replicateM count $ do
        [kind, a, b] <- map read <$> readWords
        return [(kind, a, b), (kind, b, a)]
    putStrLn "ready"

    forM_ (iterate (\dice -> dice * 48271 `mod` 2147483647) 1) $ \dice -> do
        [turn] <- readNumbers
        [x] <- readNumbers -- the police get 0 unless Mr. X shows himself this turn
        log <- if isPolice then readNumbers else return [] -- his ticket on each turn
        police <- readNumbers
        xTickets <- readNumbers -- taxi, bus, underground, black, double move
        policeTickets <- readNumbers -- taxi, bus and underground for each officer
        _ <- readWords -- go, or skip when a double move makes the police miss this turn

        let moves | isPolice = policeMoves dice links [] police policeTickets
                  | otherwise = [randomMove dice links x (take 4 xTickets) police]
        putStrLn $ unwords [show number | (to, ticket) <- moves, number <- [to, ticket]]
