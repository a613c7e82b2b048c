dist_doc_DATA = README.md LEIAME.md NEWS

# Under docs/ there too, so that the README's links hold. A new page needs no line of its own.
manualdir = $(docdir)/docs
dist_manual_DATA = $(wildcard $(srcdir)/%D%/*.md $(srcdir)/%D%/*.png)
