package limit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"runtime"
	"runtime/metrics"
	"time"
)

// Lane is a kind of heavy work. Each has a gate of its own, so that a flood of one kind holds up no other.
type Lane int

const (
	// Views is for showing what is stored: sources, diffs, replays and exports.
	Views Lane = iota
	// Submissions is for ordinary submissions, which take little memory.
	Submissions
	// Uploads is for archives and large bodies. One may take 64 MiB packed and as much unpacked, so one runs at a time.
	Uploads
)

const (
	// jobsEach is far above what a browser or a script with a batch of submissions has under way.
	jobsEach = 256
	// The temporary files, in MiB. A client's share holds several of the largest uploads.
	diskEach, diskTotal = 512, 8192
	// largeHeapBytes is more than a server holds between large uploads, so ordinary ones cause no extra collection.
	largeHeapBytes = 96 << 20
	// sendTimeout lets a large answer through a slow line, however long the job has waited for its turn.
	sendTimeout = 5 * time.Minute
)

// Work is the heavy requests of one process. Its pages and its API share one.
type Work struct {
	gates map[Lane]*Gate
	jobs  *Quota
	disk  *Quota
}

// NewWork returns a Work with nothing under way.
func NewWork() *Work {
	return &Work{
		gates: map[Lane]*Gate{Views: NewGate(2, 1), Submissions: NewGate(4, 2), Uploads: NewGate(1, 1)},
		jobs:  NewQuota(jobsEach, math.MaxInt),
		disk:  NewQuota(diskEach, diskTotal),
	}
}

// Job is one heavy request. It keeps the network out of the gates: Receive reads the body before Wait takes a slot,
// and the answer is written to the Job, as an http.ResponseWriter, for Send to pass on once the slot is free again.
type Job struct {
	work   *Work
	client string
	leave  func()
	lane   Lane

	body, answer spool
	header       http.Header
	status       int
	writeErr     error
}

// Begin starts a job for a Client, unless that client has too many. The caller must Close it.
func (w *Work) Begin(client string) (*Job, error) {
	if err := w.jobs.Take(client); err != nil {
		return nil, err
	}
	empty := spool{disk: w.disk, client: client}
	return &Job{work: w, client: client, body: empty, answer: empty, header: http.Header{}}, nil
}

// ErrUnreadable marks a body that was too long, too slow or cut short. It wraps the cause.
var ErrUnreadable = errors.New("read the request's body")

// Receive reads a body to its last byte. It holds no slot and little memory, however slow the client is.
func (j *Job) Receive(body io.Reader) error {
	_, err := io.Copy(&j.body, markedReader{body})
	return err
}

// markedReader tells the client's failures from those of the temporary file.
type markedReader struct{ io.Reader }

func (r markedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return n, err
}

// Body reads what Receive got, from its start.
func (j *Job) Body() *io.SectionReader { return j.body.reader() }

// BodyLane is where the body may be read into memory. Move on to Uploads before unpacking an archive from it.
func (j *Job) BodyLane() Lane {
	if j.body.size > spoolMemoryBytes {
		return Uploads
	}
	return Submissions
}

// Wait returns when the job has a slot in a lane. It first gives up the one that it has in another.
func (j *Job) Wait(ctx context.Context, lane Lane) error {
	if j.leave != nil && j.lane == lane {
		return nil
	}
	j.leaveLane()
	leave, err := j.work.gates[lane].Enter(ctx, j.client)
	if err != nil {
		return err
	}
	j.leave, j.lane = leave, lane
	if lane == Uploads {
		collectLargeHeap()
	}
	return nil
}

// collectLargeHeap frees what the last upload left. Go would first let the heap grow to twice what that one held.
func collectLargeHeap() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	if heap[0].Value.Uint64() > largeHeapBytes {
		runtime.GC()
	}
}

func (j *Job) leaveLane() {
	if j.leave != nil {
		j.leave()
		j.leave = nil
	}
}

// Header returns the headers that Send will set.
func (j *Job) Header() http.Header { return j.header }

// WriteHeader sets the answer's status.
func (j *Job) WriteHeader(status int) { j.status = cmp.Or(j.status, status) }

// Write adds to the answer.
func (j *Job) Write(p []byte) (int, error) {
	n, err := j.answer.Write(p)
	j.writeErr = cmp.Or(j.writeErr, err)
	return n, err
}

// Send frees the job's slot, and then passes its answer on. If it returns an error, it has written nothing.
func (j *Job) Send(w http.ResponseWriter) error {
	j.leaveLane()
	j.body.discard()
	if j.writeErr != nil {
		return fmt.Errorf("keep the answer: %w", j.writeErr)
	}
	for _, cookie := range j.header.Values("Set-Cookie") {
		w.Header().Add("Set-Cookie", cookie) // beside those that were set before the job began
	}
	j.header.Del("Set-Cookie")
	maps.Copy(w.Header(), j.header)
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(sendTimeout)) // or else the server's own holds
	w.WriteHeader(cmp.Or(j.status, http.StatusOK))
	_, _ = io.Copy(w, j.answer.reader()) // A reader who has left needs no error page.
	return nil
}

// Close frees all that the job holds.
func (j *Job) Close() {
	j.leaveLane()
	j.body.discard()
	j.answer.discard()
	j.work.jobs.Return(j.client, 1)
}
