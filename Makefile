# Each target makes its own virtual environment. It takes Python 3.11 or later and a C compiler.

PYTHON ?= python3

VENVS := .venvs
OUT := build/make
SDIST := $(OUT)/sdist/*.tar.gz
SOURCES := pyproject.toml setup.py MANIFEST.in \
	$(sort $(shell find streamx handlers compiling -name '*.py' -o -name '*.pxd' -o -name '*.json' \
		-o -name py.typed))

# Only the recipes below say which builds are plain Python.
unexport STREAMX_PURE
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: help test test-compiled test-pure test-clang lint format demo bench bench-memory dev \
	bench-docs bench-threads bench-save bench-compare bench-start bench-command bench-jobs bench-xml \
	bench-content bench-learn bench-search bench-server bench-shapes \
	fuzz fuzz-reach browser check-install check-wheels clean FORCE
.DELETE_ON_ERROR:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9.%-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

test: test-compiled test-pure ## Run the tests, compiled and not (ARGS= goes to pytest)

# PYTHONSAFEPATH keeps the checkout off the path of the processes that tests start.
test-compiled test-pure: test-%: $(VENVS)/%/installed
	PYTHONSAFEPATH=1 $(<D)/bin/python -m pytest -q -n auto $(ARGS)

# $(call test_apart,name) runs the compiled tests with a build and environments of their own.
test_apart = $(MAKE) test-compiled VENVS=$(VENVS)/$(1) OUT=$(OUT)/$(1)

test-clang: ## Run the compiled tests on a build by Clang
	CC=clang $(call test_apart,clang)

CONDA = $(abspath $(VENVS))/conda-3.$*

test-3.%: FORCE ## Run the compiled tests on another Python, as in test-3.14
	@command -v python3.$* > /dev/null || test -x $(CONDA)/bin/python3.$* || \
		micromamba create -qy -p $(CONDA) -c conda-forge python=3.$* || \
		(echo "Install python3.$*, or micromamba to have it fetched." && false)
	PATH="$$PATH:$(CONDA)/bin" $(call test_apart,3.$*) PYTHON=python3.$*

lint: $(VENVS)/lint/installed ## Check style, types and the direction of imports
	$(<D)/bin/ruff check .
	$(<D)/bin/ruff format --check .
	$(<D)/bin/mypy --strict
	$(<D)/bin/lint-imports --no-cache

format: $(VENVS)/lint/installed ## Format the code and apply ruff's fixes
	$(<D)/bin/ruff check --fix-only .
	$(<D)/bin/ruff format .

demo: $(VENVS)/demo/installed ## Run the command on a small page and on one of 200 MB
	@$(<D)/bin/python bench/demo.py

# `python -m` keeps pytest out of the processes whose memory is measured.
BENCH = $(<D)/bin/python -P -m pytest $(if $(PAGES),--pages="$(PAGES)") \
	$(if $(MB),--megabytes=$(MB)) $(if $(RECORDS),--records=$(RECORDS)) $(ARGS)

bench: $(VENVS)/bench/installed ## Time streamx beside its peers (PAGES=folder, MB=100, ARGS=)
	$(BENCH) bench/test_speed.py

bench-docs: MB ?= 30
bench-docs: $(VENVS)/bench/installed ## Time the manual's rows, and rewrite its tables and chart
	$(BENCH) bench/test_speed.py --update

NAME ?= before
SLOWER ?= 3
bench-save bench-compare: MB ?= 10
QUICK = $(BENCH) bench/test_speed.py --no-peers --rounds=15

bench-save: $(VENVS)/bench/installed ## Time streamx alone, and save the times (NAME=before)
	$(QUICK) --benchmark-save="$(NAME)"

bench-compare: $(VENVS)/bench/installed ## Fail if a call is slower than last saved (SLOWER=3 percent)
	$(QUICK) --benchmark-compare --benchmark-compare-fail=min:$(SLOWER)%

bench-memory: $(VENVS)/bench/installed ## Measure peak memory on huge pages (MB=1000)
	$(BENCH) bench/test_memory.py

bench-threads: $(VENVS)/bench/installed ## Time how long other threads wait, and compressed input (MB=16)
	$(BENCH) bench/test_threads.py

bench-xml: $(VENVS)/bench/installed ## Time XML records beside the peers, and their peaks on 1 GB
	$(BENCH) bench/test_xml.py

bench-learn: $(VENVS)/bench/installed ## Score `learn` on generated layouts and real pages
	@PYTHONPATH=tests $(<D)/bin/python bench/learn.py
	$(BENCH) bench/test_learn.py

bench-start: $(VENVS)/bench/installed ## Time the command's start beside an lxml one-liner
	$(BENCH) bench/test_command.py::TestStart

bench-command: $(VENVS)/bench/installed ## Time each command beside the library (MB=1000)
	$(BENCH) bench/test_command.py::TestHuge

bench-jobs: $(VENVS)/bench/installed ## Time -j 2 beside -j 1 (MB=2000, PAGES=folder)
	$(BENCH) bench/test_command.py::TestJobs

bench-shapes: $(VENVS)/bench/installed ## Check answers and growth on awkward input (MB=2.5, ARGS=)
	$(BENCH) bench/test_shapes.py

bench-content: $(VENVS)/bench/installed ## Score and time `content` beside trafilatura (ARGS=)
	$(BENCH) bench/test_content.py

bench-search: $(VENVS)/bench/installed ## Time searches in a store (RECORDS=1000000)
	$(BENCH) bench/test_search.py

bench-server: $(VENVS)/bench/installed ## Load the server with 50 clients (RECORDS=100000)
	$(BENCH) bench/test_server.py

SECONDS ?= 600
CORPUS ?= .corpus$(TARGET:%=-%)

fuzz: $(VENVS)/fuzz/installed ## Fuzz under AddressSanitizer; needs Clang (TARGET=xml, SECONDS=, CORPUS=, ARGS=)
	TARGET=$(TARGET) PYTHONPATH=tests $(<D)/bin/python -P -m fuzz "$(CORPUS)" \
		-max_total_time=$(SECONDS) $(ARGS)

fuzz-reach: $(VENVS)/pure/installed ## Show how much of the code the fuzzer's corpus runs (CORPUS=)
	PYTHONPATH=tests $(<D)/bin/python -P -m fuzz.reach "$(CORPUS)"

browser: $(VENVS)/compiled/installed ## Compare with Chromium's DOMParser (DOCUMENTS=100000)
	PYTHONPATH=tests $(<D)/bin/python -P -m browser $(DOCUMENTS)

dev: $(VENVS)/dev/installed ## Compile what changed in place, for .venvs/dev/bin/pytest
	$(<D)/bin/python setup.py -q build_ext --inplace

check-install: $(OUT)/compiled/built ## Install by wheel, sdist, git URL and with no compiler
	PYTHON="$(PYTHON)" sh .ci/check-install $(<D)/*.whl $(SDIST)

check-wheels: $(VENVS)/build/installed ## Check that no supported platform must build a dependency
	$(<D)/bin/python .ci/check_wheels.py

clean: ## Remove all environments and build products
	rm -rf $(VENVS) build dist *.egg-info
	find streamx \( -name '*.so' -o -name '*.pyd' \) -delete

# Checksums, unlike file times, also show a deleted source, and ignore one that was only touched.
update = mkdir -p $(@D) && new=$$($(1)) && (echo "$$new" | cmp -s - $@ || echo "$$new" > $@)

$(OUT)/sources: FORCE
	@$(call update,cksum $(SOURCES))

$(OUT)/settings: FORCE
	@$(call update,$(PYTHON) -VV && cksum pyproject.toml)

.PRECIOUS: $(VENVS)/%/pyvenv.cfg
$(VENVS)/%/pyvenv.cfg: $(OUT)/settings
	$(PYTHON) -m venv --clear $(@D)

$(VENVS)/build/installed: $(VENVS)/build/pyvenv.cfg
	$(@D)/bin/pip install -q 'build>=1.2,<2' 'uv>=0.9'
	@touch $@

$(OUT)/sdist/built: $(OUT)/sources $(VENVS)/build/installed
	rm -rf $(@D) *.egg-info
	STREAMX_PURE=1 $(VENVS)/build/bin/python -m build -q --sdist --outdir $(@D)
	@touch $@

# Each wheel is built from a fresh copy of the sdist, so no build sees another's products.
$(OUT)/compiled/built: BUILD_ENV := STREAMX_TRAIN=1
$(OUT)/pure/built: BUILD_ENV := STREAMX_PURE=1
# The build's -g0 comes after CFLAGS, so Clang is told to add the line tables last.
$(OUT)/sanitized/built: BUILD_ENV := LDSHARED='clang -shared' \
	CC='env CCC_OVERRIDE_OPTIONS="\# +-gline-tables-only" clang' \
	CFLAGS='-O1 -fsanitize=address,fuzzer-no-link -fwrapv -DCYTHON_USE_FREELISTS=0'
$(OUT)/compiled/built $(OUT)/pure/built $(OUT)/sanitized/built: $(OUT)/sdist/built
	rm -rf $(@D)
	$(BUILD_ENV) $(VENVS)/build/bin/pip wheel -q --no-deps --no-cache-dir -w $(@D) $(SDIST)
	@touch $@

# $(call install,build,extras). A wheel that came out wrong is built again next time.
define install
$(@D)/bin/pip install -q --force-reinstall --no-deps $(OUT)/$(1)/*.whl
$(@D)/bin/pip install -q "$$(echo $(OUT)/$(1)/*.whl)$(2)"
@$(@D)/bin/python .ci/check_build.py $(1) || (rm $(OUT)/$(1)/built && false)
@touch $@
endef

$(VENVS)/compiled/installed $(VENVS)/pure/installed: $(VENVS)/%/installed: \
		$(VENVS)/%/pyvenv.cfg $(OUT)/%/built
	$(call install,$*,[test])

$(VENVS)/lint/installed: $(VENVS)/lint/pyvenv.cfg $(OUT)/pure/built
	$(call install,pure,[lint])

$(VENVS)/demo/installed: $(VENVS)/demo/pyvenv.cfg $(OUT)/compiled/built
	$(call install,compiled)

$(VENVS)/bench/installed: $(VENVS)/bench/pyvenv.cfg $(OUT)/compiled/built
	$(call install,compiled,[bench])

# This build can be imported only under the sanitizer, so the fuzzer checks it.
$(VENVS)/fuzz/installed: $(VENVS)/fuzz/pyvenv.cfg $(OUT)/sanitized/built
	$(@D)/bin/pip install -q --force-reinstall --no-deps $(OUT)/sanitized/*.whl
	$(@D)/bin/pip install -q "$$(echo $(OUT)/sanitized/*.whl)[fuzz]"
	@touch $@

BUILD_REQUIRES := import tomllib; \
	print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"])

$(VENVS)/dev/installed: $(VENVS)/dev/pyvenv.cfg
	$(@D)/bin/pip install -q $$($(@D)/bin/python -c '$(BUILD_REQUIRES)')
	STREAMX_PURE=1 $(@D)/bin/pip install -q -e '.[test,bench]'
	@touch $@
