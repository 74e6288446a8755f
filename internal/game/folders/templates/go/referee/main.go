// The referee reads botarena's messages on standard input, and writes its own on standard output.
// To debug, use log.Println.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand"
	"os"
	"strings"
)

const coinCount = 11

type object = map[string]any

// message holds the fields of "start" and of "answers".
type message struct {
	Seed    int64 `json:"seed,string"`
	Answers []struct {
		Status string   `json:"status"`
		Lines  []string `json:"lines"`
	} `json:"answers"`
}

var input, output = json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)

func send(fields object) {
	if err := output.Encode(fields); err != nil {
		log.Fatal(err)
	}
}

func receive() message {
	var received message
	err := input.Decode(&received)
	if errors.Is(err, io.EOF) {
		os.Exit(0)
	}
	if err != nil {
		log.Fatal(err)
	}
	return received
}

type game struct {
	values      [coinCount]int
	left, right int         // the coins at the ends of the row
	owners      map[int]int // the seat that took each coin that is gone
	scores      [2]int
}

func newGame(seed int64) *game {
	// All chance comes from the seed, so that a match can be repeated.
	random := rand.New(rand.NewSource(seed))
	g := &game{right: coinCount - 1, owners: map[int]int{}}
	for coin := range g.values {
		g.values[coin] = 1 + random.Intn(9)
	}
	return g
}

func (g *game) isOver() bool { return g.left > g.right }

// moves returns the legal answers, each with the coin that it takes.
func (g *game) moves() map[string]int { return map[string]int{"LEFT": g.left, "RIGHT": g.right} }

func (g *game) take(seat, coin int) {
	if coin == g.left {
		g.left++
	} else {
		g.right--
	}
	g.owners[coin] = seat
	g.scores[seat] += g.values[coin]
}

func (g *game) botInput() string {
	row := g.values[g.left : g.right+1]
	return fmt.Sprintf("%d\n%s\n", len(row), strings.Trim(fmt.Sprint(row), "[]"))
}

// draw sends a frame. A shape glides from where its id was in the last frame, and a person can click an answer.
func draw(g *game) {
	answers := map[int]any{g.left: "LEFT", g.right: "RIGHT"}
	var shapes []object
	for coin, value := range g.values {
		x, y, fill, answer := 50+70*coin, 150, "muted", answers[coin]
		if owner, taken := g.owners[coin]; taken {
			y, fill, answer = 50+200*owner, fmt.Sprint("seat", owner), nil
		}
		shapes = append(shapes,
			object{"type": "circle", "id": fmt.Sprint("coin", coin), "x": x, "y": y, "radius": 30, "fill": fill, "answer": answer},
			object{"type": "text", "id": fmt.Sprint("value", coin), "x": x, "y": y, "text": value, "fill": "surface"})
	}
	send(object{"type": "frame", "canvas": object{"width": 800, "height": 300}, "shapes": shapes, "scores": g.scores})
}

// ask returns the coin that a seat takes, or false if the seat has failed.
func ask(g *game, seat int) (coin int, ok bool) {
	send(object{"type": "ask", "requests": []object{{"seat": seat, "input": g.botInput()}}})
	answer := receive().Answers[0]
	if answer.Status != "ok" { // It ran out of time or crashed.
		return 0, false
	}
	coin, ok = g.moves()[strings.TrimSpace(answer.Lines[0])]
	if !ok {
		send(object{"type": "violation", "seat": seat, "reason": "your answer must be LEFT or RIGHT"})
	}
	return coin, ok
}

func play(seed int64) {
	g := newGame(seed)
	draw(g)
	for seat := 0; !g.isOver(); seat = 1 - seat {
		coin, ok := ask(g, seat)
		if !ok {
			ranks := []int{1, 1}
			ranks[seat] = 2
			send(object{"type": "end", "scores": g.scores, "ranks": ranks})
			return
		}
		g.take(seat, coin)
		draw(g)
	}
	send(object{"type": "end", "scores": g.scores})
}

func main() {
	for {
		play(receive().Seed)
	}
}
