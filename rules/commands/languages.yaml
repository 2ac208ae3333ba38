# The package managers and build tools of programming languages. Their interpreters are in wrappers.yaml.
# The schema is in docs/commands.md.

pip, pip2, pip3, pipx:
  effect: change
  attempts: several
  requires: package pip
  cases:
    - is: "*"
    - is: install
      provides: package {each:words}, libraries python
    - is: install pip
      operands: 0
      routine: true
    - with: -r --requirement
      accepts-empty: true
    - is: uninstall
      undoes: true
    - program: pip pip2 pip3
      is: uninstall
      without: -y --yes
      question-fix: Add `-y`.
      prompt-option: -y
    - is: cache
      stakes: harmless
    - is: config|ensurepath
      routine: true
    - program: pipx
      requires: package pipx
    - is: list|show|freeze|check
      effect: read
    - with: -V --version
      effect: read

uv:
  values: -r -p --python --cache-dir --directory --project
  requires: package uv
  cases:
    - is: "*"
    - is: sync|add|lock|venv
      effect: change
    - is: pip|tool|python install|sync
      effect: change
      attempts: several
      provides: package {each:words}, libraries python
    - is: venv
      ensures: path {1}
    - is: tree|version
      operands: 0
      effect: read
    - is: pip|tool|python list|show|freeze|check|tree|find|dir
      effect: read
    - is: cache *
      effect: change
      stakes: harmless

virtualenv:
  values: -p --python
  effect: change
  requires: package virtualenv
  ensures: path {1}

poetry, pipenv, conda, mamba, micromamba:
  cases:
    - is: "*"
    - is: show|list|info|search|graph
      effect: read
    - is: clean|cache
      stakes: harmless
    - is: install|sync
      provides: package {each:words}, libraries python
    - is: run
      expects: libraries python
    - program: poetry
      requires: package poetry
    - program: pipenv
      requires: package pipenv
    - program: conda
      requires: package conda, package miniconda, package anaconda

npm, yarn, pnpm:
  requires: package npm, package nodejs, package node
  cases:
    - is: "*"
    - is: install|i|ci|add|update
      effect: change
      attempts: several
    - is: ls|list|view|root|bin
      effect: read
    - with: -v --version
      effect: read
    - program: yarn
      requires: package yarn
    - program: pnpm
      requires: package pnpm
    - is: outdated|whoami|ping|info|why
      effect: read
    - is: config get|list
      effect: read
    - is: config set
      effect: change
      routine: true
    - is: cache|store
      effect: change
      stakes: harmless
    - is: install|i|add
      with: -g --global
      provides: package {each:words}
    - is: install|i|ci
      without: -g --global
      provides: libraries node
    - is: run|run-script|build|test|start
      requires: libraries node
    - is: login|adduser
      preparatory: true
      provides: login npm
    - is: publish
      requires: login npm

gem, bundle, composer:
  cases:
    - is: "*"
    - is: list|show|info|env|version|outdated
      effect: read
    - is: cleanup|clean|clear-cache|clearcache
      stakes: harmless
    - program: gem
      requires: package ruby, package rubygems
    - program: gem
      is: install
      provides: package {each:words}
    - program: bundle
      requires: package ruby, package bundler
    - program: bundle
      is: install
      provides: libraries ruby
    - program: bundle
      is: exec
      requires: libraries ruby
    - program: composer
      requires: package composer, package php

go:
  values: -o -C
  requires: package go, package golang
  cases:
    - is: "*"
    - is: version|env|list|doc
      without: -w -u
      effect: read
    - is: clean|fmt
      stakes: harmless
    - is: build
      provides: path {-o}
    - is: install
      provides: package {each:word}
    # A build downloads the modules that it lacks.
    - is: mod download
      preparatory: true
      provides: libraries go
    - is: build|test|run|vet
      requires: libraries go

cargo, rustc, rustup:
  requires: package cargo, package rust, package rustup
  cases:
    - is: "*"
    - is: version|show|metadata|tree
      effect: read
    - with: -V
      effect: read
    - is: clean
      stakes: harmless
    - program: cargo
      is: install
      provides: package {each:words}

java, javac:
  requires: package java, package openjdk, package jdk, package jre, package temurin
  cases:
    - operands: 0
      with: -version --version
      effect: read

mvn, gradle:
  requires: package java, package openjdk, package jdk, package temurin
  cases:
    - operands: 0
      with: -v -version --version
      effect: read
    - is: clean
      operands: 0
      stakes: harmless
    - program: mvn
      requires: package maven
    - program: gradle
      requires: package gradle

make, gmake:
  values: -C -f -I --directory --file
  expects: package make, package essential
  cases:
    - is: clean|distclean
      operands: 0
      stakes: harmless
    - with: -n --dry-run -v
      effect: read
    # `make install` builds what is missing, and so fails where `make` did.
    - operands: 0
      provides: build {-C|}.
    - is: install
      requires: build {-C|}.
    - requires: work configure, work cmake
