package servertest

import (
	"fmt"

	"github.com/botarena/botarena/internal/contest"
)

// nimBot takes one stone at a time, and gives up once its opponent has done so too for some moves in a row.
const nimBot = `#include <stdio.h>
int main(void) {
    int stones, before = 0, streak = 0, first = 1;
    while (scanf("%%d", &stones) == 1) {
        if (!first) streak = before - stones == 2 ? streak + 1 : -100;
        first = 0;
        before = stones;
        printf("%%d\n", streak == %d ? 0 : 1);
        fflush(stdout);
    }
}
`

// NimPlayer registers a user with a ranked bot of the same name in the contest nim. Strengths run from 1 to 5, and of
// two such bots the stronger wins from either seat. Between equals the second seat wins, so their ties stay level.
func (s *Server) NimPlayer(name string, strength int) contest.Submission {
	s.t.Helper()
	return s.Ranked(s.Submit(s.User(name), "nim", "open", name, fmt.Sprintf(nimBot, strength+2)))
}
