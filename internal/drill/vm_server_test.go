//go:build linux && vm

package drill

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// guestDomain replaces the manual's, because Caddy makes its own certificate for a name under localhost.
const guestDomain = "arena.localhost"

// distribute runs `make dist` for one processor, and returns the folder that it filled.
func distribute(t *testing.T, arch string) string {
	t.Helper()
	folder := t.TempDir()
	cmd := exec.Command(checkout+"/scripts/dist.sh", "v1.0.0", "linux/"+arch)
	cmd.Env = append(ownEnvironment(), "DIST="+folder)
	succeed(t, cmd)
	return folder
}

func unpackRelease(t *testing.T, dist, arch string) string {
	t.Helper()
	name := "botarena-v1.0.0-linux-" + arch
	succeed(t, exec.Command("tar", "-C", dist, "-xf", filepath.Join(dist, name+".tar.gz")))
	return filepath.Join(dist, name)
}

// recipe returns the shell block of one section of the manual.
func recipe(t *testing.T, heading string) string {
	t.Helper()
	_, section, _ := strings.Cut(string(must(os.ReadFile(checkout+"/docs/deploying.md"))(t)), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	block := regexp.MustCompile("(?s)```sh\n(.*?)```").FindStringSubmatch(section)
	if block == nil {
		t.Fatalf("the manual has no shell block under %q", heading)
	}
	return strings.ReplaceAll(block[1], "arena.example.org", guestDomain)
}

// publish adds HTTPS and becomes admin, as the manual says. The site that it returns is reached through Caddy.
func (g *guest) publish(t *testing.T) site {
	t.Helper()
	said := g.run(t, recipe(t, "Add HTTPS"))
	link := regexp.MustCompile(`https://` + guestDomain + `(/reset/\S+)$`).FindStringSubmatch(said)
	if link == nil {
		t.Fatalf("the recipe did not end with the admin's link:\n%s", said)
	}
	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM([]byte(g.run(t, "sudo cat /var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt")))
	relay := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "https", Host: g.httpsAddress})
			r.Out.Host = guestDomain
		},
		Transport: &http.Transport{TLSClientConfig: &tls.Config{ServerName: guestDomain, RootCAs: authorities}, DisableKeepAlives: true},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	})
	t.Cleanup(relay.Close)
	visitor := site{url: relay.URL}
	visitor.awaitHealth(t)

	response, err := http.PostForm(relay.URL+link[1], url.Values{"password": {adminPassword}})
	check(t, err)
	check(t, response.Body.Close())
	if response.Header.Get("Strict-Transport-Security") == "" {
		t.Errorf("the site does not know that it has HTTPS: %v", response.Header)
	}
	if status, _ := visitor.request(t, "/metrics", nil); status != http.StatusNotFound {
		t.Errorf("Caddy answers /metrics with %d", status)
	}
	return visitor.logIn(t, "admin", adminPassword)
}

// spareTheEmulator has few games played, and puts off building the house bots that no test here needs.
func (g *guest) spareTheEmulator(t *testing.T) {
	t.Helper()
	g.run(t, `sudo -u botarena psql -h /var/lib/botarena/data/postgres -v ON_ERROR_STOP=1 postgres <<'END'
		UPDATE contests SET ladder_games = 2;
		UPDATE river_job SET state = 'scheduled', scheduled_at = now() + '1 day' WHERE kind = 'build' AND state = 'available'
			AND (args->>'submission_id')::bigint NOT IN (SELECT s.id FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE b.name = 'heuristic');
END`)
}

// service identifies one run of botarena.service.
func (g *guest) service(t *testing.T) string {
	t.Helper()
	return g.run(t, "systemctl is-active botarena; systemctl show --value -p InvocationID botarena")
}

// checkWorker checks the latest worker for its control groups and its AppArmor profile.
func (g *guest) checkWorker(t *testing.T) {
	t.Helper()
	g.wantSaid(t, `sudo journalctl --sync; sudo journalctl -u botarena -o cat | grep 'worker is ready' | tail -n 1
		cat /proc/$(systemctl show --value -p MainPID botarena)/attr/current`, "hard_memory_limit=true", "botarena (unconfined)")
}

// glutton thinks until it gets SIGUSR1, and then takes 512 MiB.
const glutton = `#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
static volatile sig_atomic_t told;
static void tell(int signal) { told = signal; }
int main(void) {
	signal(SIGUSR1, tell);
	prctl(PR_SET_NAME, "glutton");
	while (!told) {}
	volatile char *memory = malloc(512 << 20);
	for (int i = 0; i < 512 << 20; i += 4096) memory[i] = 1;
}`

// letTheGluttonLoose freezes botarena while the glutton eats, since the meter would otherwise end it before the kernel does.
const letTheGluttonLoose = `sudo bash -e <<'END'
	server=$(systemctl show --value -p MainPID botarena)
	find_glutton() {
		for group in /sys/fs/cgroup/system.slice/botarena.service/botarena-*; do
			read -r bot <$group/cgroup.procs && read -r name </proc/$bot/comm && [ $name = glutton ] && return
		done 2>/dev/null
	}
	until find_glutton; do sleep 0.2; done
	kill -STOP $server
	trap 'kill -CONT $server' EXIT
	kill -USR1 $bot
	while [ -e /proc/$bot ]; do sleep 0.05; done
	cat $group/memory.events
END`

func TestVMArchive(t *testing.T) {
	g := boot(t, distribute(t, "amd64"))
	g.run(t, "cp /mnt/*.tar.gz .\n"+recipe(t, "Install from the archive"))
	g.spareTheEmulator(t)
	g.checkWorker(t)
	admin := g.publish(t)
	checkHasTheEditor(t, admin)
	alice := admin.register(t, "alice")
	id := alice.submit(t, starter(t, "yard", "mrx", "c"))
	replayPath := alice.awaitRank(t, id)
	replay := alice.call(t, replayPath, nil)

	nothingIsLost := func(t *testing.T) {
		t.Helper()
		alice.awaitHealth(t)
		if o := alice.outcome(t, id); o.Status != "ranked" || alice.call(t, replayPath, nil) != replay {
			t.Errorf("the submission is %+v, or its replay has changed", o)
		}
		g.checkWorker(t)
	}

	t.Run("the kernel kills a sandbox, and the site goes on", func(t *testing.T) {
		before := g.service(t)
		greedy := alice.submit(t, entry{Contest: "yard", Bot: "glutton", Division: "mrx", Language: "c", Source: glutton})
		g.wantSaid(t, letTheGluttonLoose, "oom_kill 1")
		if o := alice.outcome(t, greedy); o.Status != "failed" || !strings.Contains(o.Log, "memory") {
			t.Errorf("the glutton's outcome is %+v", o)
		}
		if after := g.service(t); after != before {
			t.Errorf("the service was %s, and is %s", before, after)
		}
		nothingIsLost(t)
	})
	t.Run("a killed server is started again", func(t *testing.T) {
		g.run(t, `sudo kill -KILL $(systemctl show --value -p MainPID botarena)
			until [ "$(systemctl show --value -p NRestarts botarena)" = 1 ] && systemctl is-active botarena; do sleep 1; done`)
		nothingIsLost(t)
	})
	t.Run("a reboot loses nothing", func(t *testing.T) {
		g.reboot(t, "systemctl reboot")
		nothingIsLost(t)
		g.wantSaid(t, "sudo journalctl -b -1 -u botarena -o cat | tail -n 3", "Deactivated successfully")
	})
}

func TestVMPackage(t *testing.T) {
	dist := distribute(t, "amd64")
	newer := filepath.Join(dist, "newer")
	check(t, os.Mkdir(newer, 0o755))
	succeed(t, exec.Command(checkout+"/scripts/deb.sh", "v1.0.1", "amd64", unpackRelease(t, dist, "amd64"), newer))
	g := boot(t, dist)
	install := func(folder string) string {
		return "cd " + folder + "\n" + recipe(t, "Install the package") + "botarena health"
	}

	g.wantSaid(t, install("/mnt"), "botarena is running at http://127.0.0.1:8080\n", "http://127.0.0.1:8080/reset/")
	g.checkWorker(t)
	g.wantSaid(t, "systemctl is-enabled botarena", "enabled")
	// The archive's test builds and plays with the same unit, and compiling takes minutes here.
	g.run(t, "echo BOTARENA_WORKERS=0 | sudo tee -a /etc/botarena/botarena.env")
	alice := g.publish(t).register(t, "alice")
	submission := fmt.Sprint("/submissions/", alice.submit(t, starter(t, "yard", "mrx", "c")))
	sameContest := func(t *testing.T) {
		t.Helper()
		wantTexts(t, alice.call(t, submission, nil), "c-starter")
		alice.logIn(t, "admin", adminPassword)
	}

	t.Run("an upgrade restarts it, and keeps the data and the settings", func(t *testing.T) {
		g.wantSaid(t, "sudo botarena backup contest.backup --data /var/lib/botarena/data && sudo ls /var/lib/botarena/backups", ".backup")
		before := g.service(t)
		g.wantSaid(t, install("/mnt/newer"), "(1.0.1) over (1.0.0)", "is running at https://"+guestDomain)
		if g.service(t) == before {
			t.Error("the old binary is still running")
		}
		sameContest(t)
	})
	t.Run("a start that fails says why", func(t *testing.T) {
		g.wantSaid(t, `echo BOTARENA_PUBLIC_URL=arena | sudo tee -a /etc/botarena/botarena.env; sudo dpkg -i /mnt/newer/*.deb`,
			"--public-url must look like", "botarena did not start")
	})
	t.Run("a purge leaves only the data, which a new installation opens", func(t *testing.T) {
		g.wantSaid(t, "sudo apt-get purge -y botarena", "data is kept in /var/lib/botarena")
		const leftovers = `sudo find /etc /usr/bin /var/cache /sys/fs/cgroup /sys/kernel/security/apparmor/policy/profiles -name 'botarena*' -prune`
		if left := g.run(t, leftovers); left != "" {
			t.Errorf("left behind:\n%s", left)
		}
		g.run(t, install("/mnt/newer"))
		sameContest(t)
	})
	t.Run("the same package makes a worker", func(t *testing.T) {
		const database = "postgres://arena:secret@127.0.0.1/arena"
		g.run(t, `cd /; sudo -u postgres psql -c "CREATE ROLE arena LOGIN PASSWORD 'secret'" -c 'CREATE DATABASE arena OWNER arena'`)
		g.run(t, strings.ReplaceAll(recipe(t, "More workers"), "postgres://arena_worker:PASSWORD@HOST/arena", database))
		g.checkWorker(t)
		g.wantSaid(t, fmt.Sprintf(`psql %s -Atc "SELECT count(*) || ' worker' FROM workers"`, database), "1 worker")
	})
}
