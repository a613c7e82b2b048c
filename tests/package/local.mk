PACKAGE_TESTS = %D%/completion.sh %D%/installed.sh %D%/manual.py %D%/roster.py %D%/words.py
TESTS += $(PACKAGE_TESTS)
EXTRA_DIST += $(PACKAGE_TESTS) %D%/common.sh %D%/fresh.sh %D%/links.py %D%/ways.sh

# Optional, since each builds everything again: make check-package [WAYS="tarball clone deb"]
WAYS = tarball clone deb
.PHONY: check-package check-fresh
check-package: dist $(if $(filter deb,$(WAYS)),deb)
	$(AM_TESTS_ENVIRONMENT) RELEASE=$(distdir) bash $(srcdir)/%D%/ways.sh $(WAYS)

# As root: make check-fresh ROOT=a/tree/from/debootstrap [STEPS="deb run check"]
STEPS = deb run check
check-fresh: $(if $(filter deb,$(STEPS)),deb)
	$(AM_TESTS_ENVIRONMENT) DEB=$(PACKAGE)_$(VERSION)_amd64.deb \
		bash $(srcdir)/%D%/fresh.sh '$(ROOT)' $(STEPS)
