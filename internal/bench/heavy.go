package main

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/source"
)

// heavyAtOnce is how many of each kind of heavy request are sent together, each by another user where it needs one.
const heavyAtOnce = 16

// heavyRequest is one kind of request that costs the server far more than its sender.
type heavyRequest struct {
	what, method, path, contentType string
	body                            []byte
	// visitor sends it without logging in.
	visitor bool
	// status is the only right answer: a request that is refused as one too many measures nothing.
	status int
}

// sender is logged in to both the pages and the API.
type sender struct {
	http  *http.Client
	token string
}

// measureHeavy sends each kind of heavy request, and then all kinds at once.
func measureHeavy(ctx context.Context, b *bench) (rows []row, err error) {
	err = b.with(ctx, "heavy", 0, func(s *site) error {
		senders, err := s.registerSenders(ctx)
		if err != nil {
			return wrap(err, "register")
		}
		requests, err := b.heavyRequests(ctx, s)
		if err != nil {
			return wrap(err, "prepare the requests")
		}
		for _, request := range requests {
			before := cpuTime(s.cmd.Process.Pid)
			if err := s.sendTogether(ctx, senders, request); err != nil {
				return err
			}
			each := (cpuTime(s.cmd.Process.Pid) - before) / heavyAtOnce
			peak, err := s.megabytes("VmHWM")
			if err != nil {
				return err
			}
			rows = append(rows, row{what: request.what, measured: fmt.Sprintf("%s of CPU each; peak so far %.0f MB", milliseconds(each), peak)})
		}
		if err := s.sendTogether(ctx, senders, requests...); err != nil {
			return err
		}
		peak, err := s.megabytes("VmHWM")
		rows = append(rows, atMost(fmt.Sprintf("%d of each at once, the server's peak memory", heavyAtOnce), peak, 500, " MB"))
		return err
	})
	return rows, err
}

func (s *site) registerSenders(ctx context.Context) ([]sender, error) {
	senders := make([]sender, heavyAtOnce)
	for i := range senders {
		name := fmt.Sprint("sender ", i)
		jar, err := cookiejar.New(nil)
		if err != nil {
			return nil, err
		}
		senders[i].http = &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		visitor := client.New(s.url, "")
		if err := visitor.Register(ctx, name, password); err != nil {
			return nil, err
		}
		senders[i].token, err = visitor.CreateToken(ctx, name, password, "")
		if err != nil {
			return nil, err
		}
		if err := s.send(ctx, senders[i], login("logging in", name, http.StatusSeeOther)); err != nil {
			return nil, err
		}
	}
	return senders, nil
}

func login(what, name string, status int) heavyRequest {
	return heavyRequest{
		what: what, method: http.MethodPost, path: "/login", contentType: "application/x-www-form-urlencoded", status: status,
		body: []byte("password=" + url.QueryEscape(password) + "&name=" + strings.ReplaceAll(name, " ", "+")),
	}
}

func upload(what string, archive []byte) heavyRequest {
	return heavyRequest{what: what, method: http.MethodPost, path: wire.Prefix + "/contests/pacman/uploads?bot=zipped", body: archive, status: http.StatusAccepted}
}

func (b *bench) heavyRequests(ctx context.Context, s *site) ([]heavyRequest, error) {
	bot, err := os.ReadFile(b.bot("greedy.cpp"))
	if err != nil {
		return nil, err
	}
	var requests []heavyRequest
	for _, archive := range []struct {
		what   string
		method uint16
		files  int
	}{
		{"a small zip of one 63 MiB file", zip.Deflate, 1},
		{"a small zip of 63 files of 1 MiB", zip.Deflate, 63},
		{"a 63 MiB zip", zip.Store, 63},
	} {
		content, err := paddedZip(bot, archive.method, archive.files, ".log")
		if err != nil {
			return nil, err
		}
		form, contentType, err := uploadForm(content)
		if err != nil {
			return nil, err
		}
		requests = append(requests,
			heavyRequest{what: archive.what + ", by the form", method: http.MethodPost, path: "/contests/pacman/submit", contentType: contentType, body: form, status: http.StatusSeeOther},
			upload(archive.what+", by the API", content))
	}
	// Unlike logs, every one of these files is searched for the bot.
	code, err := paddedZip(bot, zip.Store, 63, ".cpp")
	if err != nil {
		return nil, err
	}
	requests = append(requests, upload("a 63 MiB zip of C++, by the API", code))
	// The first is the most that a page compares, and the second is past that.
	for _, lineBytes := range []int{24, 4} {
		version, err := s.publishTwoVersions(ctx, string(bot), lineBytes)
		if err != nil {
			return nil, err
		}
		for _, page := range [][2]string{{"diff", fmt.Sprintf("/bots/%d/diff", version.BotID)}, {"source", fmt.Sprintf("/submissions/%d/source", version.ID)}} {
			requests = append(requests, heavyRequest{
				what: fmt.Sprintf("the %s page of 1 MiB in lines of %d bytes", page[0], lineBytes), method: http.MethodGet, path: page[1], visitor: true, status: http.StatusOK,
			})
		}
	}
	// Normalising makes this character 18.
	return append(requests, login("a login with a 4 MB name", strings.Repeat("\ufdfa", 1_333_000), http.StatusRequestEntityTooLarge)), nil
}

// paddedZip holds a bot, and 63 MiB of text that it does not need, in a number of files.
func paddedZip(bot []byte, method uint16, count int, extension string) ([]byte, error) {
	files := source.Files{"bot.cpp": bot}
	const line = "extern int unused_declaration; \n"
	padding := bytes.Repeat([]byte(line), 63<<20/count/len(line))
	for i := range count {
		files[fmt.Sprintf("old/%d%s", i, extension)] = padding
	}
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	for _, name := range files.Names() {
		file, err := zipper.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := zipper.Close()
	return archive.Bytes(), err
}

func uploadForm(archive []byte) (body []byte, contentType string, err error) {
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	for name, value := range map[string]string{"origin": "upload", "bot": "zipped"} {
		if err := form.WriteField(name, value); err != nil {
			return nil, "", err
		}
	}
	file, err := form.CreateFormFile("files", "bot.zip")
	if err != nil {
		return nil, "", err
	}
	if _, err := file.Write(archive); err != nil {
		return nil, "", err
	}
	err = form.Close()
	return buffer.Bytes(), form.FormDataContentType(), err
}

// publishTwoVersions fills a bot up to the largest file, twice and with different lines, and returns the second version.
func (s *site) publishTwoVersions(ctx context.Context, bot string, lineBytes int) (wire.Submission, error) {
	var id int64
	for _, digit := range []string{"1", "2"} {
		line := strings.Repeat(digit+",", lineBytes/2-1) + " \n"
		text := bot + "int table[] = {\n" + strings.Repeat(line, (source.MaxFileBytes-len(bot)-100)/lineBytes) + "};\n"
		var err error
		id, err = s.admin.Submit(ctx, "pacman", wire.SubmissionRequest{Bot: fmt.Sprint("lines of ", lineBytes), Source: text, Language: "cpp", PublishSource: true})
		if err != nil {
			return wire.Submission{}, err
		}
	}
	return s.admin.Submission(ctx, id)
}

func (s *site) sendTogether(ctx context.Context, senders []sender, requests ...heavyRequest) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, request := range requests {
		for _, from := range senders {
			group.Go(func() error { return wrap(s.send(ctx, from, request), request.what) })
		}
	}
	return group.Wait()
}

func (s *site) send(ctx context.Context, from sender, heavy heavyRequest) error {
	request, err := http.NewRequestWithContext(ctx, heavy.method, s.url+heavy.path, bytes.NewReader(heavy.body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", heavy.contentType)
	if heavy.visitor {
		from.http = http.DefaultClient
	} else {
		request.Header.Set("Authorization", "Bearer "+from.token)
	}
	response, err := from.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != heavy.status {
		err = fmt.Errorf("got %s, want %d: %.300s", response.Status, heavy.status, answer)
	}
	return err
}
