package source

import (
	"bytes"
	"io/fs"
	"strconv"

	"github.com/botarena/botarena/internal/problem"
)

// A file that cannot be had keeps its name, and gets one of these as its content. So it is listed as
// left out, it stops no bot that does not need it, and a bot that does is told why it cannot have it.
const (
	linkMark          = "\x00symbolic link\x00"
	longPathMark      = "\x00\x00long path\x00"
	skippedFolderMark = "\x00\x00skipped folder\x00"
	// unreadMark is followed by the file's size.
	unreadMark = "\x00\x00unread\x00"
)

func unread(size int64) []byte { return strconv.AppendInt([]byte(unreadMark), size, 10) }

// IsUnread reports whether a file was passed over for its size, or for that of all the others.
func IsUnread(content []byte) bool { return bytes.HasPrefix(content, []byte(unreadMark)) }

// IsSkippedFolder reports whether a file only stands for a folder of installed packages.
func IsSkippedFolder(content []byte) bool { return string(content) == skippedFolderMark }

// SizeOf returns a file's size, even if it is unread.
func SizeOf(content []byte) int {
	if digits, isUnread := bytes.CutPrefix(content, []byte(unreadMark)); isUnread {
		size, _ := strconv.Atoi(string(digits))
		return size
	}
	return len(content)
}

// CheckFile says why a file cannot be source code in a submission.
func CheckFile(name string, content []byte) error {
	if size := SizeOf(content); size > MaxFileBytes {
		return fileTooLarge(name, size)
	}
	return CheckData(name, content)
}

// CheckData says why a file cannot be part of a submission, even as data.
func CheckData(name string, content []byte) error {
	switch {
	case !fs.ValidPath(name):
		return outsideFolder(name)
	case string(content) == linkMark:
		return problem.New(problem.Invalid, "%q is a symbolic link, and links are not followed: submit the file it points to", name)
	case string(content) == longPathMark:
		return problem.New(problem.Invalid, "the path %.80q… is too long: shorten it", name)
	case bytes.HasPrefix(content, []byte("version https://git-lfs.github.com/spec/")):
		return problem.New(problem.Invalid, "%q is a Git LFS pointer, not the file itself: commit it without LFS, or upload it", name)
	case SizeOf(content) > MaxSubmissionBytes:
		return problem.New(problem.TooLarge, "%q is too large: %d bytes, and the limit is 8 MiB for all of a bot's files", name, SizeOf(content))
	case IsUnread(content):
		return problem.New(problem.TooLarge,
			"%q was not read, as there is too much else around it: name it among the files to include, or submit only the bot's own folder", name)
	}
	return nil
}

func fileTooLarge(name string, size int) error {
	return problem.New(problem.TooLarge, "%q is too large: %d bytes, and the limit for a source file is 1 MiB", name, size)
}
