# Builds go to a cache outside the checkout, so that a fresh clone does not start from nothing.
export COUNTERSIGN_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/countersign
export CARGO_TARGET_DIR ?= $(COUNTERSIGN_CACHE)/target
# What scripts/setup.sh had to fetch comes first.
export PATH := $(COUNTERSIGN_CACHE)/rust/bin:$(COUNTERSIGN_CACHE)/bin:$(PATH):$(HOME)/.cargo/bin

# Most tests wait for a program for much of their time.
export RUST_TEST_THREADS ?= $(shell echo $$(($$(nproc) + 2)))

BINARY := target/release/countersign
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
ARCHIVE := countersign-$(VERSION)-linux-$(shell uname -m)
# Through env, because make looks a simple command up in its own PATH and not in the exported one.
CARGO := env cargo

.PHONY: run demo screenshots build dist test lint test-sqlite test-postgres test-browser test-recipes test-faults fuzz test-templates bench bench-sqlite bench-postgres stand-in setup-test
.NOTPARALLEL:

run: build
	$(BINARY) serve

demo: build
	$(BINARY) demo

build:
	scripts/setup.sh build
	$(CARGO) build --locked --release --package countersign
	install -D "$(CARGO_TARGET_DIR)/release/countersign" $(BINARY)

dist: build
	mkdir -p target/dist
	tar --create --gzip --file target/dist/$(ARCHIVE).tar.gz --owner 0 --group 0 --transform 's,^,$(ARCHIVE)/,' \
		README.md CHANGELOG.md LICENSE docs --directory target/release countersign
	@echo target/dist/$(ARCHIVE).tar.gz

test: lint test-sqlite test-postgres test-browser

lint: setup-test
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets -- --deny warnings
	$(CARGO) clippy --locked --package countersign-app --features hydrate --target wasm32-unknown-unknown -- --deny warnings
	shellcheck scripts/*.sh .ci/run
	npm --prefix end2end run lint

test-sqlite: setup-test
	$(CARGO) test --locked --workspace

test-postgres: setup-test
	scripts/with-postgres.sh cargo test --locked --workspace

test-browser: setup-test build stand-in
	npm --prefix end2end test

# Installs and starts each recipe that needs no Docker.
test-recipes: setup-test
	$(CARGO) test --locked --workspace --test integration -- --ignored --nocapture every_recipe

# The fault run at length, on both databases: make test-faults KILLS=500 SEED=1
test-faults: export FAULT_KILLS = $(or $(KILLS),500)
test-faults: export FAULT_SEED = $(or $(SEED),1)
test-faults: setup-test
	$(CARGO) test --locked --workspace --test integration -- --nocapture after_any_faults
	scripts/with-postgres.sh cargo test --locked --workspace --test integration -- --nocapture after_any_faults

# Each parser for ten minutes, or for SECONDS.
fuzz: setup-test
	FUZZ_SECONDS=$(or $(SECONDS),600) $(CARGO) test --locked --workspace --lib -- --show-output fuzz_

# make test-templates INDEX=/path/to/service-templates-latest.json
test-templates: setup-test
	INDEX="$(abspath $(INDEX))" $(CARGO) test --locked --workspace --test integration -- --ignored --nocapture most_templates

bench: bench-sqlite bench-postgres

bench-sqlite: setup-test build stand-in
	npm --prefix end2end run bench -- $(TABLES)

bench-postgres: setup-test build stand-in
	scripts/with-postgres.sh npm --prefix end2end run bench -- $(TABLES)

screenshots: setup-test build
	npm --prefix end2end run screenshots

stand-in:
	$(CARGO) build --locked --release --package openrouter-stand-in --package slack-stand-in

setup-test:
	scripts/setup.sh test
