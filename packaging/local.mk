# What is installed for C programmers and for the shell, and the Debian package.

# The build's own libalgsim.a shows its internal names to the compiler and the tests. The installed
# one is a single object with only algsim_* left global, so that no name of a user's can clash.
publiclibdir = $(libdir)
publiclib_DATA = %D%/libalgsim.a
%D%/libalgsim.a: libalgsim.a
	$(AM_V_GEN)$(MKDIR_P) %D% && rm -f $@ && \
	$(CC) -r -nostdlib -o %D%/libalgsim.o -Wl,--whole-archive libalgsim.a -Wl,--no-whole-archive && \
	$(OBJCOPY) --wildcard --keep-global-symbol='algsim_*' %D%/libalgsim.o && \
	$(AR) crs $@ %D%/libalgsim.o

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = %D%/algsim.pc
# Written afresh each time, since `make install prefix=...` may change the folders.
.PHONY: %D%/algsim.pc
%D%/algsim.pc:
	$(AM_V_at)$(MKDIR_P) %D% && rm -f $@ && \
	$(SED) -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
		-e 's|@VERSION[@]|$(VERSION)|' $(srcdir)/%D%/algsim.pc.in >$@

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = %D%/completion/algsimc %D%/completion/algsim-fit

cexampledir = $(examplesdir)/c
dist_cexample_DATA = examples/c/queue.c

EXTRA_DIST += %D%/algsim.pc.in %D%/debian
CLEANFILES += %D%/libalgsim.a %D%/libalgsim.o %D%/algsim.pc

# Automake leaves folders behind. These three are algSim's alone.
uninstall-hook:
	for folder in '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(pkgincludedir)' '$(DESTDIR)$(docdir)'; do \
		test ! -d "$$folder" || find "$$folder" -type d -empty -delete; \
	done

# From the release tarball, with the editor if this build has it.
if !EDITOR
DEB_PROFILES = --build-profiles=pkg.algsim.noeditor
endif
.PHONY: deb
deb: dist
	rm -rf deb-build && mkdir deb-build
	tar -xzf $(distdir).tar.gz -C deb-build
	cd deb-build/$(distdir) && cp -R %D%/debian . && \
		env -u MAKEFLAGS -u MAKELEVEL DEB_BUILD_OPTIONS="nocheck noautodbgsym $$DEB_BUILD_OPTIONS" \
		dpkg-buildpackage --build=binary --no-sign $(DEB_PROFILES)
	mv deb-build/$(PACKAGE)_$(VERSION)_amd64.deb .
	rm -rf deb-build
