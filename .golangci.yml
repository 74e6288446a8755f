version: "2"

run:
  build-tags: [drill, containers, install, upgrade, vm]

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
    # The import rules of docs/architecture.md.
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
            - { pkg: github.com/botarena/botarena/internal/server, desc: imports point from server downwards }
            - { pkg: github.com/botarena/botarena/internal/workbench, desc: imports point from server downwards }
            - { pkg: github.com/botarena/botarena/internal/remote, desc: imports point from server downwards }
        front-ends:
          files:
            - "${base-path}/web/**"
            - "**/internal/{api,export}/**"
            - "!**/*test/**"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/internal/store, desc: readers get only what the use cases give them }
            - { pkg: github.com/botarena/botarena/internal/queue, desc: readers get only what the use cases give them }
            - { pkg: github.com/botarena/botarena/internal/contest/lifecycle, desc: readers get only what the use cases give them }
            - { pkg: github.com/botarena/botarena/internal/contest/ranking, desc: readers get only what the use cases give them }
            - { pkg: github.com/botarena/botarena/internal/contest/schedule, desc: readers get only what the use cases give them }
            - { pkg: github.com/botarena/botarena/internal/contest/work$, desc: readers get only what the use cases give them }
            - { pkg: github.com/botarena/botarena/internal/server, desc: readers get only what the use cases give them }
            - { pkg: github.com/jackc/pgx, desc: readers get only what the use cases give them }
        use-cases:
          files:
            - "**/internal/contest/*/**"
            - "**/internal/account/**"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/internal/export, desc: imports point from the front ends downwards }
            - { pkg: github.com/botarena/botarena/internal/contest/schedule, desc: only package server starts these }
            - { pkg: github.com/botarena/botarena/internal/contest/work$, desc: only package server starts these }
        below-the-use-cases:
          files:
            - "**/internal/contest/{schedule,work,lifecycle,ranking,entrants,catalog,comparisons/evidence}/**"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/internal/contest/services, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/games, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/settings, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/submissions, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/standings, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/matches, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/comparisons$, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/reruns, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/workshop, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/losses, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/following, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/rulings, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/shows, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/health, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/grades, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/integrity, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/questions, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/pictures, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/site, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/operations, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/participants, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/contest/teams, desc: these act for nobody and so need no use case }
            - { pkg: github.com/botarena/botarena/internal/account, desc: these act for nobody and so need no use case }
        database:
          files:
            - "**/internal/{backup,live,localdb,outage,queue,store}/**"
            - "${base-path}/migrations/**"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/internal/contest/, desc: imports point from the use cases downwards }
            - { pkg: github.com/botarena/botarena/internal/account, desc: imports point from the use cases downwards }
            - { pkg: github.com/botarena/botarena/internal/export, desc: imports point from the use cases downwards }
        store:
          files:
            - "**/internal/store/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/botarena/botarena/internal/queue, desc: imports point from the queue downwards }
            - { pkg: github.com/botarena/botarena/internal/live, desc: imports point from the queue downwards }
            - { pkg: github.com/botarena/botarena/migrations, desc: imports point from the queue downwards }
        river:
          files:
            - "$all"
            - "!**/internal/queue/**"
          deny:
            - { pkg: github.com/riverqueue, desc: only package queue knows River }
            - { pkg: riverqueue.com, desc: only package queue knows River }
        no-database:
          files: ["**/internal/{identity,limit,similar,slots,topic,bracket,bundle,detect,diagnostic,excitement,game,gamecheck,gamefolder,locale,match,pattern,picture,player,problem,rating,referee,roster,sdkbuild,sdkgame,source,statement,toolchain,tuning}/**", "**/internal/contest/*.go", "!$test"]
          deny:
            - { pkg: github.com/botarena/botarena/internal/contest/, desc: imports point from the use cases downwards }
            - { pkg: github.com/botarena/botarena/internal/account, desc: "`botarena play` runs this with no database" }
            - { pkg: github.com/botarena/botarena/internal/queue, desc: "`botarena play` runs this with no database" }
            - { pkg: github.com/botarena/botarena/internal/live, desc: "`botarena play` runs this with no database" }
            - { pkg: github.com/botarena/botarena/internal/store, desc: "`botarena play` runs this with no database" }
            - { pkg: github.com/jackc/pgx, desc: "`botarena play` runs this with no database" }
        toolchain-guesses-nothing:
          files: ["**/internal/toolchain/*.go", "!$test"]
          deny:
            - { pkg: github.com/botarena/botarena/internal/game, desc: a build follows its recipe and knows no game }
        no-particular-game:
          files:
            - "**/internal/{api,contest,detect,match,queue,rating,source,store,toolchain}/**"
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
