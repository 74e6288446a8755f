package pacman

// shape is a pac's type. Each of the last three beats the one before it, and rock beats scissors.
type shape uint8

const (
	neutral shape = iota
	rock
	paper
	scissors
)

// String returns the protocol's word.
func (s shape) String() string { return [...]string{"NEUTRAL", "ROCK", "PAPER", "SCISSORS"}[s] }

const (
	// speedTurns counts the turn of the SPEED order itself, on which the pac stands still.
	speedTurns    = 6
	cooldownTurns = 10
)

type pac struct {
	seat, id int
	cell     cell
	shape    shape
	speed    int
	cooldown int
	dead     bool
	// lastAdvance is how many cells it moved on the turn before, which only the remote kill uses.
	lastAdvance int
	// route leads to the target of this turn's MOVE, and plan is the part of it that fits in the turn.
	route, plan []cell
	turn        pacTurn
}

// pacTurn is what a pac was told and what became of it during the latest turn.
type pacTurn struct {
	order   order
	start   cell
	advance int
	// steps has an entry for each step of the turn that began with the pac alive.
	steps     [2]pacStep
	stepCount int
	killer    *pac
}

type pacStep struct {
	// to is where the pac stood after the step, and bumped is the cell that it failed to enter.
	to, bumped cell
	ateSuper   bool
}

func (p *pac) beats(q *pac) bool {
	return p.seat != q.seat && q.shape != neutral && p.shape == q.shape%3+1
}

// typeWord is the type field of the pac's line of input.
func (p *pac) typeWord() string {
	if p.dead {
		return "DEAD"
	}
	return p.shape.String()
}
