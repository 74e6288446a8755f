package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strings"
)

// host is what decides the advice for a sandbox that does not work.
type host struct {
	// program is this process's file.
	program string
	// appArmorRestricts is true where a program needs a profile to use user namespaces, as on Ubuntu 24.04.
	appArmorRestricts bool
	inContainer       bool
}

func observeHost() host {
	restriction, _ := os.ReadFile("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
	program, _ := os.Executable() // it fails only without /proc, and then no restriction is seen
	_, notDocker := os.Stat("/.dockerenv")
	_, notPodman := os.Stat("/run/.containerenv")
	return host{program: program, appArmorRestricts: bytes.HasPrefix(restriction, []byte("1")), inContainer: notDocker == nil || notPodman == nil}
}

// advice turns bubblewrap's complaint into what to do about it.
func (h host) advice(complaint string) string {
	const options = "--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
	switch {
	case strings.Contains(complaint, "Unknown option"):
		return "Install bubblewrap 0.8 or later, or use Docker (`make up`)."
	case h.appArmorRestricts && h.inContainer:
		return "The host's AppArmor restricts user namespaces, and only a command on the host can allow them: see docs/containers.md.\n" +
			"The container also needs " + options + ", which `make up` gives it."
	case h.appArmorRestricts:
		return "AppArmor restricts user namespaces. Allow them to this program alone, once:\n  " + appArmorCommand(h.program)
	default:
		return "Allow user namespaces on the host: `sudo sysctl user.max_user_namespaces=15000`, and where it exists " +
			"`sudo sysctl kernel.unprivileged_userns_clone=1`.\nIn Docker, start the container with " + options + "."
	}
}

// appArmorCommand installs a profile like packaging/botarena.apparmor, for a program at any path.
// A profile for bubblewrap would lift the restriction for every program that runs it.
func appArmorCommand(program string) string {
	// A byte that the shell or AppArmor might read as syntax becomes AppArmor's wildcard for one byte.
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
	pattern := []byte(program)
	for i, b := range pattern {
		if strings.IndexByte(plain, b) < 0 {
			pattern[i] = '?'
		}
	}
	name := "botarena" + strings.NewReplacer("/", ".", "?", "_").Replace(string(pattern))
	return fmt.Sprintf("echo 'abi <abi/4.0>, profile %s %s flags=(unconfined) { userns, }' | "+
		"sudo tee /etc/apparmor.d/%[1]s && sudo apparmor_parser -r /etc/apparmor.d/%[1]s", name, pattern)
}
