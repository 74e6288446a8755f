version: "2"

run:
  build-tags: [drill, containers, install, upgrade]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - godox
    - intrange
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    # Imports point one way: cmd -> web, api, jobs -> contest -> the rest.
    depguard:
      rules:
        sandbox:
          files: ["${base-path}/sandbox/**"]
          allow: [github.com/botarena/botarena/sandbox]
          list-mode: lax
          deny:
            - { pkg: github.com/botarena/botarena, desc: the sandbox imports nothing else of ours }
        below-the-front-ends:
          files:
            - "${base-path}/internal/**"
            - "${base-path}/migrations/**"
            - "!**/internal/api/**"
            - "!**/internal/jobs/**"
            - "!**/internal/bench/**"
            - "!**/internal/drill/**"
            - "!**/internal/player/**" # it bundles the site's scripts into the offline page
            - "!**/internal/remote/**"
            - "!**/internal/server/**"
            - "!**/internal/workbench/**"
            - "!**/*test/**"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/web, desc: imports point from web downwards }
            - { pkg: github.com/botarena/botarena/internal/api, desc: imports point from api downwards }
            - { pkg: github.com/botarena/botarena/internal/jobs, desc: imports point from jobs downwards }
        below-contest:
          files:
            - "**/internal/{account,backup,localdb,store}/**"
            - "${base-path}/migrations/**"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/internal/contest, desc: imports point from contest downwards }
        no-database:
          files: ["**/internal/{bundle,detect,game,gamecheck,gamefolder,locale,match,pattern,player,problem,rating,referee,source,toolchain}/**"]
          deny:
            - { pkg: github.com/botarena/botarena/internal/contest, desc: imports point from contest downwards }
            - { pkg: github.com/botarena/botarena/internal/store, desc: "`botarena play` runs this with no database" }
            - { pkg: github.com/jackc/pgx, desc: "`botarena play` runs this with no database" }
        toolchain-guesses-nothing:
          files: ["**/internal/toolchain/*.go", "!$test"]
          deny:
            - { pkg: github.com/botarena/botarena/internal/game, desc: a build follows its recipe and knows no game }
        no-particular-game:
          files:
            - "**/internal/{api,contest,detect,jobs,match,rating,source,store,toolchain}/**"
            - "${base-path}/web/**"
            - "!**/*test/**"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/internal/game/pacman, desc: only the game interface is known here }
            - { pkg: github.com/botarena/botarena/internal/game/yard, desc: only the game interface is known here }
    gocognit:
      min-complexity: 30
    gocritic:
      disabled-checks: [ifElseChain]
    misspell:
      # No locale: prose is British, while names from libraries and CSS are American.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    generated: lax
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gocognit, noctx, unparam]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/botarena/botarena]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
