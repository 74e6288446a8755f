package toolchain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// testdata/released has the definitions that the first release's manual gave, when neither language was built in.
func TestAnOrganisersWholeDefinitionReplacesTheBuiltInOne(t *testing.T) {
	languages, err := toolchain.LoadLanguages("testdata/released")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"csharp": "/usr/bin/mono", "kotlin": "${JAVA_HOME}/bin/java"} {
		language, err := languages.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		inherited := language.Warm + language.Extends + language.Toolchain + strings.Join(language.RuntimeThreads, "")
		if language.Run[0] != want || inherited != "" || language.FixedProc || len(language.Env) > 1 || language.Order != 100 {
			t.Errorf("%s has something of the built-in definition: %+v", name, language)
		}
	}
	if fsharp, err := languages.Find("fsharp"); err != nil || fsharp.Run[0] != "${DOTNET}" {
		t.Errorf("F# has become %+v, %v", fsharp, err)
	}
}

func TestBuiltInLanguagesGiveWayOnlyToRivals(t *testing.T) {
	mono, err := os.ReadFile("testdata/released/csharp/language.toml")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ folder, definition, want string }{
		"a whole one by another name": {"mono", "order = 500\n" + string(mono), "mono -optimize+ -unsafe -r:System.Numerics"},
		"a change of one field":       {"csharp", `flags = "-checked"`, "csharp -checked"},
		"a variant":                   {"checked", "extends = \"csharp\"\ntitle = \"Checked\"\norder = 500", "csharp -optimize+ -unsafe -langversion:latest"},
	} {
		languages, err := definitions(t, map[string]string{c.folder + "/language.toml": c.definition})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		plan, err := detect.Plan(languages, pacmanRequest(source.Files{"Bot.cs": []byte("class Bot { static void Main() {} }")}))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if language, _ := languages.Find(plan.Language); language.Name+" "+language.Flags != c.want {
			t.Errorf("%s: a .cs file is built as %s %s, want %s", name, language.Name, language.Flags, c.want)
		}
	}
}

// A worker probes every language when it starts, so an absent one must fail without starting a runtime.
func TestAbsentToolchainsAreNotOffered(t *testing.T) {
	box, bin := toolchaintest.Sandbox(t), t.TempDir()
	witness := filepath.Join(bin, "started")
	for _, name := range []string{"java", "javac"} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\necho >"+witness), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("BOTARENA_TOOLCHAINS", t.TempDir())
	t.Setenv("PATH", bin)
	languages := toolchaintest.Languages(t)
	builder, err := toolchain.NewBuilder(box, languages, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, language := range languages.All() {
		// Bash, and Dart from its makers' package, are also looked for outside the path.
		if !language.Yields || language.Name == "bash" || language.Name == "dart" {
			continue
		}
		if version := builder.Condition(language).Version; version != "" || language.InstallCommand() == "" {
			t.Errorf("%s has the version %q, and the command %q", language.Name, version, language.InstallCommand())
		}
	}
	if _, err := os.Stat(witness); err == nil {
		t.Error("a probe started Java for a language that is not installed")
	}
}
