package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A new bubblewrap costs more than a whole match of quick bots, nearly all of it to build the view
// of the files. A launcher is a bubblewrap that stays, with launcher/launcher.c inside. It starts
// one bot at a time, in a copy of that view.

// Where a launcher sees the host's files and itself. Both are gone from the view that a bot gets.
const (
	hostInside     = scratchFolder + "/host"
	launcherInside = scratchFolder + "/launcher"
)

// titleBytes is the room in a launcher's command line for that of its bot.
const titleBytes = 256

type launcher struct {
	// cell is the launcher's own sandbox.
	cell
	// view says what its sandbox shows. It can start any bot that needs the same.
	view   string
	socket *net.UnixConn
	// retirement ends it when it has been idle for long.
	retirement *time.Timer
	// broken is set once it has said something unexpected, or nothing.
	broken bool
}

// startLauncher returns a launcher for a view, ready for its first bot.
func (s *Sandbox) startLauncher(view sharedView, code []byte) (*launcher, error) {
	l := &launcher{cell: cell{box: s, kind: resident, program: view.program, shared: &view, launcherCode: code}, view: view.key}
	if err := l.connectAndOpen(); err != nil {
		return nil, errors.Join(fmt.Errorf("start a launcher: %w", err), l.end())
	}
	return l, nil
}

func (l *launcher) connectAndOpen() error {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("make its socket: %w", err)
	}
	theirs := descriptors{ends[1]}
	defer theirs.close()
	l.socket, err = connection(ends[0])
	if err != nil {
		return err
	}
	if _, err := l.socket.Write(l.box.filters[launched]); err != nil {
		return fmt.Errorf("send the filter: %w", err)
	}
	l.user = l.box.users.take()
	openErr := l.openBubblewrap([3]int{ends[1], ends[1], ends[1]})
	theirs.close()
	if openErr != nil && !errors.Is(openErr, errSetup) {
		return openErr
	}
	l.release()
	_, err = l.expect("ready")
	return err
}

// connection takes over a socket, and has the kernel say who sent each message.
func connection(fd int) (*net.UnixConn, error) {
	file := os.NewFile(uintptr(fd), "launcher")
	defer file.Close()
	if err := unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_PASSCRED, 1); err != nil {
		return nil, fmt.Errorf("ask for senders: %w", err)
	}
	opened, err := net.FileConn(file)
	if err != nil {
		return nil, fmt.Errorf("open its socket: %w", err)
	}
	socket, _ := opened.(*net.UnixConn)
	return socket, nil
}

// receive returns the next message, and the host's number of the process that sent it.
func (l *launcher) receive() (message string, sender int, err error) {
	var text [512]byte
	var control [64]byte
	n, controlBytes, _, _, err := l.socket.ReadMsgUnix(text[:], control[:])
	if errors.Is(err, unix.ECONNRESET) {
		// It ended with something of ours unread. The kernel says so before it hands over its last words.
		n, controlBytes, _, _, err = l.socket.ReadMsgUnix(text[:], control[:])
	}
	if err != nil {
		l.broken = true
		return "", 0, fmt.Errorf("the launcher has ended: %w", err)
	}
	if found, err := unix.ParseSocketControlMessage(control[:controlBytes]); err == nil && len(found) > 0 {
		if credentials, err := unix.ParseUnixCredentials(&found[0]); err == nil {
			sender = int(credentials.Pid)
		}
	}
	return string(text[:n]), sender, nil
}

// expect returns the sender of the next message. Any other message than the wanted one is a complaint.
func (l *launcher) expect(wanted string) (sender int, err error) {
	message, sender, err := l.receive()
	if err == nil && message != wanted {
		l.broken = true
		err = errors.New(strings.TrimSpace(message))
	}
	return sender, err
}

// launch sets a bot's sandbox up, and returns its first process, which waits at the gate. The child
// stands for the whole sandbox, as bubblewrap's does.
func (l *launcher) launch(request []byte, stdio [3]int, gate int) (first int, c *child, err error) {
	if _, _, err := l.socket.WriteMsgUnix(request, unix.UnixRights(stdio[0], stdio[1], stdio[2], gate), nil); err != nil {
		l.broken = true
		return 0, nil, fmt.Errorf("send a launcher its request: %w", err)
	}
	first, err = l.expect("started")
	if err != nil {
		return 0, nil, err
	}
	c = &child{pid: l.first.pid, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		c.status, c.err = l.awaitEnd()
	}()
	return first, c, nil
}

// awaitEnd returns how the first process ended, once nothing is left of the bot.
func (l *launcher) awaitEnd() (status syscall.WaitStatus, err error) {
	for {
		message, _, receiveErr := l.receive()
		if receiveErr != nil {
			return 0, receiveErr
		}
		digits, ended := strings.CutPrefix(message, "ended ")
		if ended {
			number, parseErr := strconv.ParseUint(digits, 10, 32)
			return syscall.WaitStatus(number), errors.Join(err, parseErr)
		}
		err = fmt.Errorf("%w: %s", errSetup, message)
	}
}

// end returns when nothing is left of the launcher.
func (l *launcher) end() error {
	err := l.close()
	if l.socket != nil {
		err = errors.Join(err, l.socket.Close())
	}
	return err
}

// openFolderArgs makes the folders of a launcher's view. Those that bubblewrap makes by the way are
// closed to all but its own user, and the bots are others.
func (c *cell) openFolderArgs() (args []string) {
	folders := append([]string{"/dev", "/sys/devices/system/cpu"}, c.shared.places...)
	for _, mount := range slices.Concat(c.box.system.mounts, c.program.Mounts) {
		folders = append(folders, filepath.Dir(mount.Inside))
	}
	for _, folder := range folders {
		if folder != "/" && !slices.ContainsFunc(systemFolders, func(system string) bool { return within(folder, system) }) {
			args = append(args, "--dir", folder)
		}
	}
	return args
}

// launcherArgs returns bubblewrap's arguments for what only the launcher sees, and for its command.
func (c *cell) launcherArgs(passed *passedFiles) ([]string, error) {
	code, err := unix.MemfdCreate("launcher", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("make a file for the launcher: %w", err)
	}
	passed.owned = append(passed.owned, code)
	if _, err := unix.Pwrite(code, c.launcherCode, 0); err != nil {
		return nil, fmt.Errorf("write the launcher: %w", err)
	}
	return []string{
		"--tmpfs", scratchFolder, "--ro-bind", "/", hostInside, "--perms", "0500", "--file", passed.add(code), launcherInside,
		"--remount-ro", "/", "--chdir", "/", "--", launcherInside, strings.Repeat(" ", titleBytes),
	}, nil
}
