package main

import (
	"os"
	"strings"
	"testing"
)

// roles are what the test binary does in place of the tests when roleVariable names one, so that tests can run it as a process.
var roles map[string]func()

const roleVariable = "CHESSLAB_TEST_ROLE"

// TestMain keeps the tests from the user's own settings, drafts and tables.
func TestMain(m *testing.M) {
	if role := roles[os.Getenv(roleVariable)]; role != nil {
		role()
		return
	}
	home, err := os.MkdirTemp("", "chesslab-home-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "AppData", "LocalAppData"} {
		if err := os.Setenv(name, home); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// outcome is what a run of the program gave.
type outcome struct {
	stdout, stderr string
	status         int
}

// chesslab runs the program with the given standard input and arguments.
func chesslab(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), status}
}

// refuses checks that, with each line of arguments, a command prints no result, names the cause and exits as it should.
func refuses(t *testing.T, command string, cases map[string]outcome) {
	t.Helper()
	for args, want := range cases {
		got := chesslab(t, "", strings.Fields(command+" "+args)...)
		if got.status != want.status || got.stdout != "" || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%s: %+v", args, got)
		}
	}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	for _, args := range [][]string{{}, {"nonsense"}, {"--nonsense"}, {"--threads", "-1"}, {"--threads", "many"}, {"completion"}, {"completion", "bsh"}} {
		got := chesslab(t, "", args...)
		if got.status != exitWrongUsage || got.stdout != "" || !strings.Contains(got.stderr, "--help") {
			t.Errorf("%q: %+v", args, got)
		}
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	paths := []string{"chesslab", "chesslab cache list", "chesslab cache clear"}
	for _, command := range newRootCommand(&app{}).Commands() {
		paths = append(paths, command.CommandPath())
	}
	for _, path := range paths {
		got := chesslab(t, "", append(strings.Fields(path)[1:], "--help")...)
		if _, examples, _ := strings.Cut(got.stdout, "Examples:"); got.status != exitResult || !strings.Contains(examples, path) {
			t.Errorf("%s: %+v", path, got)
		}
	}
}

func TestVersionHelpAndCompletion(t *testing.T) {
	for args, want := range map[string]string{
		"--version":       "chesslab version ",
		"completion bash": "__start_chesslab",

		"__complete pieces --model material,pa": "material,passed",
	} {
		if got := chesslab(t, "", strings.Fields(args)...); got.status != exitResult || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: %+v", args, got)
		}
	}
}
