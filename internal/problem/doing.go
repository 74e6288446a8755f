package problem

import "fmt"

// While adds what was being done to an internal failure, for the operator's log.
// It passes on nil, and a Problem, which says all that its reader needs.
func While(err error, format string, args ...any) error {
	if err == nil || From(err) != nil {
		return err
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

// Doing is While for all of a function's errors. Defer it with the address of a named result.
func Doing(err *error, format string, args ...any) { *err = While(*err, format, args...) }
