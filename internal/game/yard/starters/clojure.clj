; Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to *err*.
(ns Player
  (:gen-class))

; Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
(def black 3)
(def random (java.util.Random. 1))

(defn read-words []
  (vec (re-seq #"\S+" (or (read-line) (System/exit 0)))))

; Reads a line and returns the integers after its first word.
(defn read-numbers []
  (mapv parse-long (rest (read-words))))

; Returns a map from each station to its links, as [kind neighbour].
(defn read-links []
  (reduce (fn [links _]
            (let [[kind a b] (map parse-long (read-words))]
              (-> links (update a conj [kind b]) (update b conj [kind a]))))
          {}
          (range (first (read-numbers)))))

; Returns a legal station and ticket, or -1 and -1 if there is none.
(defn random-move [links tickets police]
  (let [moves (for [[kind to] links
                    [ticket left] (map-indexed vector tickets)
                    :when (and (pos? left) (or (= ticket kind) (= ticket black)) (not-any? #{to} police))]
                [to ticket])]
    (if (empty? moves) [-1 -1] (nth moves (.nextInt ^java.util.Random random (int (count moves)))))))

; Officers move in order, so each sees where those before have gone.
(defn police-moves [links tickets start]
  (loop [i 0, police start, answer []]
    (if (= i (count police))
      answer
      (let [[to :as move] (random-move (links (police i)) (nth tickets i) police)]
        (recur (inc i) (if (= to -1) police (assoc police i to)) (into answer move))))))

(defn -main [& args]
  (let [police? (= "police" (nth (read-words) 2)) ; or "mrx"
        [stations] (read-numbers)
        starts (rest (read-numbers))
        links (read-links)]
    (println "ready")
    (while true
      (let [[turn] (read-numbers)
            [x] (read-numbers) ; the police get 0 unless Mr. X shows himself this turn
            log (when police? (read-numbers)) ; his ticket on each turn
            police (read-numbers)
            x-tickets (read-numbers) ; taxi, bus, underground, black, double move
            police-tickets (partition 3 (read-numbers))] ; taxi, bus and underground for each officer
        (read-words) ; go, or skip when a double move makes the police miss this turn
        (apply println (if police?
                         (police-moves links police-tickets police)
                         (random-move (links x) (take 4 x-tickets) police)))))))
