dist_doc_DATA = README.md LEIAME.md NEWS

# Under docs/ there too, so that the README's links hold. A new page needs no line of its own.
manualdir = $(docdir)/docs
dist_manual_DATA = $(wildcard $(srcdir)/%D%/*.md $(srcdir)/%D%/*.png)
internalsdir = $(manualdir)/internals
dist_internals_DATA = $(wildcard $(srcdir)/%D%/internals/*.md)

# The pages link to examples/ beside them. The link is relative, so the installation can be moved.
install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(docdir)"
	ln -sfnr "$(DESTDIR)$(examplesdir)" "$(DESTDIR)$(docdir)/examples"
uninstall-local:
	rm -f "$(DESTDIR)$(docdir)/examples"
