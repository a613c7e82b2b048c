<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-algsim">
    <comment>algSim model</comment>
    <comment xml:lang="pt">Modelo algSim</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.algsim.Editor"/>
    <glob pattern="*.alg"/>
  </mime-type>
</mime-info>
