package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/backup"
	"github.com/botarena/botarena/internal/contest/health"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/localdb"
	"github.com/botarena/botarena/internal/server"
	"github.com/botarena/botarena/migrations"
)

type serveCmd struct {
	Addr string `help:"The address to listen on." default:"127.0.0.1:8080" env:"BOTARENA_ADDR"`
	databaseFlags
	AdminPassword  string   `help:"Create the user admin with this password, unless there is an admin already." env:"BOTARENA_ADMIN_PASSWORD" placeholder:"PASSWORD"`
	PublicURL      string   `help:"The site's address as its readers know it, such as https://arena.example.org." name:"public-url" env:"BOTARENA_PUBLIC_URL" placeholder:"URL"`
	TrustedProxies []string `help:"Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed." env:"BOTARENA_TRUSTED_PROXIES" placeholder:"CIDR"`
	KeptLogsMiB    int64    `help:"How much of the bots' stderr to keep, in MiB; the oldest goes first." name:"kept-logs-mib" default:"1024" env:"BOTARENA_KEPT_LOGS_MIB"`
	KeptReplaysMiB int64    `help:"How much of installed games' replays to keep, in MiB; the oldest go first, but never a final's." name:"kept-replays-mib" default:"8192" env:"BOTARENA_KEPT_REPLAYS_MIB"`
	GitHubID       string   `help:"The client id of a GitHub OAuth app, which turns on signing in with GitHub." name:"github-client-id" env:"BOTARENA_GITHUB_CLIENT_ID" placeholder:"ID"`
	GitHubSecret   string   `help:"That app's client secret." name:"github-client-secret" env:"BOTARENA_GITHUB_CLIENT_SECRET" placeholder:"SECRET"`
	workerRoleFlags
	backupFlags
	oidcFlags
	nodeFlags
}

type backupFlags struct {
	BackupDir   string        `help:"Write backups to this folder, on a schedule." env:"BOTARENA_BACKUP_DIR" placeholder:"DIR"`
	BackupEvery time.Duration `help:"How often to write one." default:"24h" env:"BOTARENA_BACKUP_EVERY"`
	BackupKeep  int           `help:"How many of them to keep." default:"7" env:"BOTARENA_BACKUP_KEEP"`
}

func (f backupFlags) schedule() backup.Schedule {
	return backup.Schedule{Folder: f.BackupDir, Every: f.BackupEvery, Keep: f.BackupKeep}
}

func (*serveCmd) Help() string {
	return `Runs the site, the scheduler and a worker. With --workers 0 it plays nothing itself, and needs no sandbox or compiler.

Examples:

    botarena serve
    botarena serve --addr :8080 --data /var/lib/botarena
    botarena serve --database-url postgres://arena@db/arena --workers 0 --worker-role arena_worker`
}

func (c *serveCmd) Run(ctx context.Context) error {
	site, err := c.site()
	if err != nil {
		return err
	}
	if err := c.checkWorkerRole(); err != nil {
		return err
	}
	if c.BackupDir != "" {
		if err := c.schedule().Check(); err != nil {
			return err
		}
	}
	n, err := c.prepare()
	if err != nil {
		return err
	}
	pool, closeDatabase, err := c.open(ctx, localdb.Start)
	if err != nil {
		return err
	}
	defer closeDatabase()
	for _, folder := range c.privateFolders() {
		if n.worker != nil {
			if err := n.worker.Sandbox.Hide(folder); err != nil {
				return err
			}
		}
	}
	if err := migrations.Apply(ctx, pool); err != nil {
		return err
	}
	if err := c.setWorkerRole(ctx, pool); err != nil {
		return err
	}
	return n.run(ctx, pool, func(process *server.Process) error { return c.start(ctx, process, site) })
}

// privateFolders hold what no bot may read.
func (c *serveCmd) privateFolders() (folders []string) {
	if c.DatabaseURL == "" {
		folders = append(folders, c.Data)
	}
	if c.BackupDir != "" {
		folders = append(folders, c.BackupDir)
	}
	return folders
}

func (c *serveCmd) start(ctx context.Context, process *server.Process, site server.Site) error {
	if err := process.Accounts.EnsureAdmin(ctx, c.AdminPassword); err != nil {
		return fmt.Errorf("the admin's password: %w", err)
	}
	if err := process.Contests.Settings.Prepare(ctx, games.Featured()...); err != nil {
		return err
	}
	listener, err := listen(ctx, c.Addr)
	if err != nil {
		return err
	}
	process.MetricsToken = c.MetricsToken
	process.Contests.Health.Host = health.Host{Folders: c.privateFolders()}
	if c.BackupDir != "" {
		process.BackUp(c.schedule())
	}
	if err := process.ServeSite(listener, site); err != nil {
		return err
	}
	process.Schedule(c.KeptLogsMiB<<20, c.KeptReplaysMiB<<20)

	address := cmp.Or(site.PublicURL, browsable(listener.Addr()))
	fmt.Printf("botarena is running at %s (Ctrl-C stops it)\n", address)
	link, err := process.Accounts.FirstAdminLink(ctx)
	if link != "" {
		fmt.Printf("To become admin, open this link and choose a password for the user admin:\n  %s%s\n", address, link)
	}
	return err
}

// browsable is an address for a browser on the same machine.
func browsable(address net.Addr) string {
	tcp := *address.(*net.TCPAddr)
	if tcp.IP.IsUnspecified() {
		tcp.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + tcp.String()
}

func (c *serveCmd) site() (server.Site, error) {
	site := server.Site{
		PublicURL: strings.TrimSuffix(c.PublicURL, "/"),
		GitHub:    account.GitHubApp{ClientID: c.GitHubID, ClientSecret: c.GitHubSecret, APIURL: c.GitHubAPIURL},
	}
	if public, err := url.Parse(site.PublicURL); site.PublicURL != "" &&
		(err != nil || public.Host == "" || site.PublicURL != "http://"+public.Host && site.PublicURL != "https://"+public.Host) {
		return site, fmt.Errorf("--public-url must look like https://arena.example.org, without a path, unlike %q", c.PublicURL)
	}
	if (c.GitHubID == "") != (c.GitHubSecret == "") {
		return site, errors.New("signing in with GitHub needs both --github-client-id and --github-client-secret")
	}
	school, err := c.school()
	if err != nil {
		return site, err
	}
	site.School = school
	if c.KeptLogsMiB < 0 || c.KeptLogsMiB > 1<<30 {
		return site, fmt.Errorf("--kept-logs-mib must be from 0 to %d", 1<<30)
	}
	if c.KeptReplaysMiB < 0 || c.KeptReplaysMiB > 1<<30 {
		return site, fmt.Errorf("--kept-replays-mib must be from 0 to %d", 1<<30)
	}
	for _, proxy := range c.TrustedProxies {
		proxy = strings.TrimSpace(proxy)
		if address, err := netip.ParseAddr(proxy); err == nil {
			proxy = netip.PrefixFrom(address, address.BitLen()).String()
		}
		network, err := netip.ParsePrefix(proxy)
		if err != nil {
			return site, fmt.Errorf("--trusted-proxies takes addresses or networks such as 10.0.0.0/8, unlike %q", proxy)
		}
		site.TrustedProxies = append(site.TrustedProxies, network)
	}
	return site, nil
}
