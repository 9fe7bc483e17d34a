version: 2
project_name: life

before:
  hooks:
    - mkdir -p .generated
    - sh -c 'go run -ldflags "-X life/cli.release={{ .Version }}" . man | gzip -9n > .generated/life.1.gz'
    - sh -c 'for shell in bash zsh fish; do go run . completion $shell > .generated/life.$shell || exit; done'
    - sh -c '.ci/notices > .generated/NOTICES.txt'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X life/cli.release={{ .Version }}"]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs/*
      - { src: .generated/NOTICES.txt, dst: ., strip_parent: true }
      - { src: .generated/life.1.gz, dst: man, strip_parent: true }
      - { src: ".generated/life.*sh", dst: completions, strip_parent: true }

nfpms:
  - formats: [deb]
    section: science
    maintainer: The life maintainers
    description: A filter for the Game of Life, where patterns go in and generations come out.
    contents:
      - { src: .generated/NOTICES.txt, dst: /usr/share/doc/life/copyright }
      - { src: .generated/life.1.gz, dst: /usr/share/man/man1/life.1.gz }
      - { src: .generated/life.bash, dst: /usr/share/bash-completion/completions/life }
      - { src: .generated/life.zsh, dst: /usr/share/zsh/vendor-completions/_life }
      - { src: .generated/life.fish, dst: /usr/share/fish/vendor_completions.d/life.fish }

# The project has no forge to publish to.
release:
  disable: true
