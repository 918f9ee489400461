package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// maxRetries is how many failures in a row a download outlives. Any progress
// starts the count afresh.
const maxRetries = 5

// A download reads a URL and, when the connection breaks, resumes where it stopped.
type download struct {
	ctx       context.Context
	url       string
	retryWait time.Duration
	patience  time.Duration

	body     io.ReadCloser
	abort    context.CancelFunc // ends the current request
	watchdog *time.Timer        // calls abort when the server stays silent
	offset   int64
	size     int64
	version  string // ETag or Last-Modified of the first response
	failures int
}

// A permanentError is a failure that a retry would not mend.
type permanentError struct{ error }

func (o Opener) newDownload(ctx context.Context, address string) *download {
	return &download{
		ctx:       ctx,
		url:       address,
		retryWait: cmp.Or(o.RetryWait, 500*time.Millisecond),
		patience:  cmp.Or(o.Patience, 30*time.Second),
	}
}

// connect requests the rest of the data until that succeeds or the retries run
// out. The cause is why the last connection broke, or nil for the first.
func (d *download) connect(cause error) error {
	for {
		if cause != nil {
			_ = d.Close()
			if err := d.backOff(cause); err != nil {
				return err
			}
		}
		if cause = d.request(); cause == nil {
			return nil
		}
	}
}

// backOff waits for the next attempt, or says why there will be none.
func (d *download) backOff(cause error) error {
	if err := d.ctx.Err(); err != nil {
		return err
	}
	if permanent, ok := errors.AsType[permanentError](cause); ok {
		return permanent.error
	}
	if errors.Is(cause, context.Canceled) {
		cause = fmt.Errorf("the server was silent for %v", d.patience)
	}
	if d.failures == maxRetries {
		return fmt.Errorf("gave up after %d retries: %w", maxRetries, cause)
	}
	select {
	case <-time.After(d.retryWait << d.failures):
		d.failures++
		return nil
	case <-d.ctx.Done():
		return d.ctx.Err()
	}
}

func (d *download) request() error {
	ctx, abort := context.WithCancel(d.ctx)
	d.abort, d.watchdog = abort, time.AfterFunc(d.patience, abort)
	defer d.watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url, nil)
	if err != nil || request.URL.Host == "" {
		return permanentError{errors.New("not a valid URL")}
	}
	request.Header.Set("User-Agent", "chesslab")
	// Offsets must count the bytes as stored, so the transport may not unpack.
	request.Header.Set("Accept-Encoding", "identity")
	if d.offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", d.offset))
	}
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // the download keeps the body until Close
	if err != nil {
		return transportError(err)
	}
	d.body = response.Body
	return d.accept(response)
}

func transportError(err error) error {
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err
	}
	if dnsErr, ok := errors.AsType[*net.DNSError](err); ok && dnsErr.IsNotFound {
		return permanentError{err}
	}
	return err
}

// accept checks a response and leaves its body at the current offset.
func (d *download) accept(response *http.Response) error {
	status := response.StatusCode
	if status != http.StatusOK && status != http.StatusPartialContent {
		err := fmt.Errorf("the server answered %d %s", status, http.StatusText(status))
		if status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout {
			return err
		}
		return permanentError{err}
	}
	version := cmp.Or(response.Header.Get("ETag"), response.Header.Get("Last-Modified"))
	switch {
	case d.offset == 0:
		d.version, d.size = version, max(response.ContentLength, 0)
		return nil
	case version != d.version:
		return permanentError{errors.New("the file changed on the server during the download")}
	case status == http.StatusOK:
		return d.skipToOffset()
	case !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", d.offset)):
		return permanentError{errors.New("the server resumed at the wrong place")}
	}
	return nil
}

// skipToOffset serves a server that ignores ranges and starts over.
func (d *download) skipToOffset() error {
	for left := d.offset; left > 0; left -= bufferSize {
		d.watchdog.Reset(d.patience)
		if _, err := io.CopyN(io.Discard, d.body, min(left, bufferSize)); err != nil {
			return err
		}
	}
	return nil
}

func (d *download) Read(p []byte) (int, error) {
	for d.body != nil {
		d.watchdog.Reset(d.patience)
		n, err := d.body.Read(p)
		d.watchdog.Stop()
		if n > 0 {
			d.offset += int64(n)
			d.failures = 0
			return n, nil // a body repeats its error on the next read
		}
		if err == nil || errors.Is(err, io.EOF) && d.offset >= d.size {
			return 0, err
		}
		if err := d.connect(err); err != nil {
			if d.ctx.Err() != nil {
				return 0, d.ctx.Err()
			}
			return 0, fmt.Errorf("%w after %s: %w", ErrTruncated, formatSize(d.offset), err)
		}
	}
	return 0, ErrTruncated
}

func (d *download) Close() error {
	d.abort()
	body := d.body
	if d.body = nil; body == nil {
		return nil
	}
	return body.Close()
}

func redact(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		return parsed.Redacted()
	}
	return address
}
