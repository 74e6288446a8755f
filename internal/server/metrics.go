package server

import (
	"cmp"
	"context"
	"crypto/subtle"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

type metrics struct {
	registry          *prometheus.Registry
	requests, matches *prometheus.HistogramVec
	refreshes         prometheus.Histogram
}

func newMetrics() *metrics {
	seconds := func(name, help string) prometheus.HistogramOpts {
		return prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.002, 3, 10)}
	}
	m := &metrics{
		registry:  prometheus.NewRegistry(),
		requests:  prometheus.NewHistogramVec(seconds("botarena_http_request_seconds", "Time to answer a request."), []string{"route", "status"}),
		matches:   prometheus.NewHistogramVec(seconds("botarena_match_seconds", "Time that this worker's matches took."), []string{"kind"}),
		refreshes: prometheus.NewHistogram(seconds("botarena_ratings_refresh_seconds", "Time to fit and store one run's ratings.")),
	}
	m.registry.MustRegister(m.requests, m.matches, m.refreshes,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// countPauses adds what a worker says of the matches that it has paused.
func (m *metrics) countPauses(pauses func() (now int, ever int64)) {
	m.registry.MustRegister(
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "botarena_paused_matches", Help: "This worker's matches that are paused for urgent work."},
			func() float64 { now, _ := pauses(); return float64(now) }),
		prometheus.NewCounterFunc(prometheus.CounterOpts{Name: "botarena_match_pauses_total", Help: "Times that this worker has paused a match."},
			func() float64 { _, ever := pauses(); return float64(ever) }))
}

func (m *metrics) handler(token string) http.Handler {
	serve := promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError, MaxRequestsInFlight: 4})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+token)) != 1 {
			http.Error(w, "send the metrics token as `Authorization: Bearer TOKEN`", http.StatusUnauthorized)
			return
		}
		serve.ServeHTTP(w, r)
	})
}

// measure times and logs requests by route. Paths are not logged, since some hold a secret.
func (m *metrics) measure(routes chi.Router, served func(took time.Duration)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isStream(r) {
			routes.ServeHTTP(w, r)
			return
		}
		routing := chi.NewRouteContext()
		routing.Routes = routes
		recorder := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		started := time.Now()
		routes.ServeHTTP(recorder, r.WithContext(context.WithValue(r.Context(), chi.RouteCtxKey, routing)))
		route, status, took := cmp.Or(routing.RoutePattern(), "none"), cmp.Or(recorder.Status(), http.StatusOK), time.Since(started)
		served(took)
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
		slog.Debug("request", "method", r.Method, "route", route, "status", status, "took", took)
	})
}

// queueCollector reads the state of the whole installation from the database, when asked.
type queueCollector struct {
	store *store.Store
	queue *queue.Queue
	// open means that anyone may read the metrics, which then count only the submissions that a visitor sees.
	open bool
}

func (queueCollector) Describe(chan<- *prometheus.Desc) {} // an unchecked collector

func (c queueCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if c.open {
		ctx = identity.WithReader(ctx, &identity.Reader{})
	}
	gauge := func(name, help string, value int, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), prometheus.GaugeValue, float64(value))
	}
	counts, jobsErr := c.queue.Counts(ctx)
	workers, workersErr := c.store.LiveWorkers(ctx)
	pending, pendingErr := c.store.PendingSubmissions(ctx)
	if cmp.Or(jobsErr, workersErr, pendingErr) != nil {
		gauge("botarena_database_up", "Whether the database answers.", 0, nil)
		return
	}
	gauge("botarena_database_up", "Whether the database answers.", 1, nil)
	gauge("botarena_workers", "Live workers.", len(workers), nil)
	gauge("botarena_match_slots", "Matches that the live workers play at once.", contest.TotalSlots(workers), nil)
	gauge("botarena_pending_submissions", "Submissions that await their build or trial.", len(pending), nil)
	for _, count := range counts {
		gauge("botarena_jobs", "Jobs that are not completed; discarded ones are parked.", count.Count, prometheus.Labels{"kind": count.Kind, "state": count.State})
	}
}
