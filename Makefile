VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
# ARGS goes to the command behind a target: make run ARGS='--addr :9000', make test ARGS=-race.
ARGS ?=
# A static binary, as in a release. Only the race detector needs cgo.
export CGO_ENABLED = $(if $(findstring -race,$(ARGS)),1,0)
LONG_TEST = go test ./internal/drill -v -count 1 -timeout 90m

.PHONY: help run build editor test test-race lint format translations cross bench drill dist up down test-containers test-install test-languages test-upgrade
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s %s\n", $$1, $$2 }' Makefile

run: setup-run build ## Start a server, with its own PostgreSQL
	@exec bin/botarena serve $(ARGS)

build: check-go ## Build bin/botarena
	@scripts/editor.sh || echo 'The editor could not be bundled, so the workshop of this binary may have a plain text area.' >&2
	go build -ldflags '-X main.version=$(VERSION)' -o bin/ ./cmd/botarena

editor: ## Bundle the workshop's editor, for the next go build to embed
	scripts/editor.sh

# The slowest packages go first, so that none is left to run alone. Tests often wait, so one more runs than there are cores.
# Their heaps are small, and would otherwise be collected all the time.
test: setup-test ## Run the tests
	GOGC=300 go test -timeout 30m -p $$(($$(nproc) + 1)) $(ARGS) ./web ./internal/contest ./internal/drill ./...

test-race: setup-test ## Run the tests of the concurrent packages under the race detector
	packages=$$(scripts/concurrent-packages.sh) && CGO_ENABLED=1 go test -race -timeout 60m $(ARGS) $$packages

lint: setup-lint editor ## Run the linters and check generated code
	scripts/lint.sh

format: setup-lint ## Format the styles and scripts
	scripts/prettier.sh --write

translations: ## List the texts that lack a translation
	@go run ./internal/locale/translations $(ARGS)

# Windows stands for every system but Linux, and only the sandbox differs by processor. Unoptimised compiles sooner.
cross: ## Check that the other systems compile
	GOOS=windows GOARCH=amd64 go build -gcflags 'all=-N -l' -o /dev/null ./cmd/botarena
	GOOS=linux GOARCH=arm64 go build -gcflags 'all=-N -l' ./sandbox

bench: setup-bench editor build ## Measure speed against the floor
	go run ./internal/bench $(ARGS)

drill: setup-test ## Play a league while processes are killed, paused and cut off; then long random sequences
	$(LONG_TEST) -tags drill -run 'TestLeague|TestRandomSequences' -parallel 1 -model.sequences 12 -model.steps 80 -model.crashes $(ARGS)

.PHONY: test-systems
test-systems: setup-test setup-systems ## Test the sandbox and the languages in Debian 13 and sid, as root
	scripts/test-systems.sh $(ARGS)

.PHONY: test-vm
test-vm: setup-vm ## Boot Debian 13 under QEMU, as root: the package, the archive's recipe, and arm64
	$(LONG_TEST) -tags vm -run TestVM -patience 30m $(ARGS)

dist: ## Write release archives and Debian packages to dist/
	scripts/dist.sh '$(VERSION)' $(PLATFORMS)

up: ## Start PostgreSQL, the site and a worker in containers
	@VERSION='$(VERSION)' scripts/up.sh $(ARGS)

down: ## Stop the containers, keeping their data
	scripts/compose.sh down

test-containers: setup-test setup-containers ## Test the containers under podman, on stand-ins for their base images, as root
	scripts/standins/engine.sh online scripts/standins/prepare.sh
	scripts/standins/engine.sh sealed $(LONG_TEST) -tags containers -run TestContainers $(ARGS)

test-languages: setup-test ## Install the optional languages and play them: all, or LANGUAGES='lua perl'
	scripts/test-languages.sh $(ARGS)

test-install: setup-test ## Test the last commit as a clone, a release archive and a package
	$(LONG_TEST) -tags install -run TestInstall $(ARGS)

test-upgrade: setup-test ## Test the upgrade from the last release, which it builds from the history
	$(LONG_TEST) -tags upgrade -run TestUpgrade $(ARGS)

# These are not Debian's packages, or not only: .NET, Kotlin's compiler, and Rust with its crates.
# Playing the tests' SDK games once has Maven fetch what they need.
SDK_GAMES = internal/sdkgame/sdktest/testdata
setup-test: setup-run editor build
	@scripts/setup.sh test
	@bin/botarena install csharp kotlin rust
	@bin/botarena play $(SDK_GAMES)/tug house:stub house:stub >/dev/null
	@bin/botarena play $(SDK_GAMES)/relay house:stub house:stub house:stub >/dev/null

# An older Go fails on go.mod, unless it can fetch the newer one.
.PHONY: check-go
check-go:
	@go list -m >/dev/null || { echo 'Building needs Go 1.26 or later: https://go.dev/dl/' >&2; exit 1; }

setup-%: check-go
	@scripts/setup.sh $*
