# `make` builds the libraries, and `make install` copies them, so only the first needs cargo.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
CARGO_TARGET_DIR ?= ../../target
BUILT ?= $(CARGO_TARGET_DIR)/release
HEADER ?= include/crownhead.h

version := $(shell sed -n 's/^version = "\(.*\)"$$/\1/p' ../../Cargo.toml)
shared := $(if $(filter Darwin,$(shell uname)),dylib,so)
# Fixed, because each version of cbindgen lays a header out in its own way.
cbindgen_version := 0.29.2
cbindgen := $(CARGO_TARGET_DIR)/cbindgen

.PHONY: all install header

all:
	cargo build --release --locked --package crownhead-c

install:
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path))
	@test -e "$(BUILT)/libcrownhead_c.a" || { echo "Nothing is built yet: run make first." >&2; exit 1; }
	install -d "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 include/crownhead.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 "$(BUILT)/libcrownhead_c.a" "$(DESTDIR)$(LIBDIR)"
	install -m 755 "$(BUILT)/libcrownhead_c.$(shared)" "$(DESTDIR)$(LIBDIR)"
	umask 022 && printf 'prefix=%s\nlibdir=%s\nincludedir=%s\n\nVersion: %s\n' \
	    "$(PREFIX)" "$(LIBDIR)" "$(INCLUDEDIR)" "$(version)" | \
	    cat - crownhead.pc.in > "$(DESTDIR)$(LIBDIR)/pkgconfig/crownhead.pc"

header:
	CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root "$(cbindgen)" \
	    --target-dir "$(cbindgen)" --version $(cbindgen_version) cbindgen
	"$(cbindgen)/bin/cbindgen" --quiet --config cbindgen.toml --output "$(HEADER)" src/lib.rs
