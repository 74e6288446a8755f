package sandbox

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// The filter is assembled here, from go-seccomp-bpf's tables, because its own assembler serves only
// the architecture it runs on and makes a linear list, which the kernel is slower to load.

// Offsets in struct seccomp_data.
const (
	callOffset      = 0
	archOffset      = 4
	argumentsOffset = 16
)

// rule is code that ends in a verdict for one system call.
type rule []bpf.Instruction

// condition is code that skips the instruction after it if it holds. It looks at the low half of
// an argument, which is all that the kernel reads of those we test.
type condition []bpf.Instruction

func fail(errno unix.Errno) rule {
	return rule{bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(errno)}}
}

// allowIf allows a call that meets all conditions, and fails any other with EPERM.
func allowIf(conditions ...condition) rule {
	var code rule
	for _, c := range conditions {
		code = slices.Concat(code, rule(c), fail(unix.EPERM))
	}
	return append(code, bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW})
}

func load(argument uint32) bpf.Instruction {
	return bpf.LoadAbsolute{Off: argumentsOffset + 8*argument, Size: 4}
}

func oneOf(argument uint32, values ...uint32) condition {
	return masked(argument, math.MaxUint32, values...)
}

func masked(argument, mask uint32, values ...uint32) condition {
	code := condition{load(argument), bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: mask}}
	for i, value := range values {
		code = append(code, bpf.JumpIf{Cond: bpf.JumpEqual, Val: value, SkipTrue: uint8(len(values) - i)})
	}
	return code
}

func between(argument, low, high uint32) condition {
	return condition{
		load(argument),
		bpf.JumpIf{Cond: bpf.JumpLessThan, Val: low, SkipTrue: 1},
		bpf.JumpIf{Cond: bpf.JumpLessOrEqual, Val: high, SkipTrue: 1},
	}
}

func not(c condition) condition { return append(c, bpf.Jump{Skip: 1}) }

// span is the rule for the calls from a number up to the next span's.
type span struct {
	from uint32
	rule rule
}

// search finds a call's span by halving.
func search(spans []span) []bpf.Instruction {
	if len(spans) == 1 {
		return spans[0].rule
	}
	middle := len(spans) / 2
	low, high := search(spans[:middle]), search(spans[middle:])
	branch := []bpf.Instruction{bpf.JumpIf{Cond: bpf.JumpGreaterOrEqual, Val: spans[middle].from, SkipTrue: uint8(len(low))}}
	if len(low) > math.MaxUint8 {
		branch = []bpf.Instruction{bpf.JumpIf{Cond: bpf.JumpLessThan, Val: spans[middle].from, SkipTrue: 1}, bpf.Jump{Skip: uint32(len(low))}}
	}
	return slices.Concat(branch, low, high)
}

func assembleFilter(goarch string, k kind) ([]bpf.Instruction, error) {
	table := map[string]*arch.Info{"amd64": arch.X86_64, "arm64": arch.AARCH64}[goarch]
	if table == nil {
		return nil, fmt.Errorf("the sandbox runs on amd64 and arm64, not on %s", goarch)
	}
	rules, otherwise := policy(k), fail(unix.ENOSYS)
	if k == launched {
		rules, otherwise = launchedPolicy(), allowIf()
	}
	var spans []span
	// The last span refuses all higher numbers, which include the x32 calls.
	const pastLastCall = 1024
	for call := range pastLastCall {
		r, found := rules[table.SyscallNumbers[call]]
		if !found {
			r = otherwise
		}
		if call == 0 || !slices.Equal(r, spans[len(spans)-1].rule) {
			spans = append(spans, span{uint32(call), r})
		}
	}
	return append([]bpf.Instruction{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(table.ID), SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_KILL_PROCESS},
		bpf.LoadAbsolute{Off: callOffset, Size: 4},
	}, search(spans)...), nil
}

// compileFilter returns the filter as bubblewrap reads it.
func compileFilter(goarch string, k kind) ([]byte, error) {
	code, err := assembleFilter(goarch, k)
	if err != nil {
		return nil, err
	}
	raw, err := bpf.Assemble(code)
	if err != nil {
		return nil, fmt.Errorf("assemble the system call filter: %w", err)
	}
	return binary.Append(nil, binary.LittleEndian, raw)
}
