<?xml version="1.0" encoding="UTF-8"?>
<!-- Dark colours on white, which survive a classroom's projector. -->
<style-scheme id="algsim" name="algSim" version="1.0">
  <style name="text" foreground="#1f2933" background="#ffffff"/>
  <style name="cursor" foreground="#1f2933"/>
  <style name="selection" foreground="#1f2933" background="#bcd9f5"/>
  <style name="current-line" background="#f3f6fa"/>
  <style name="line-numbers" foreground="#8793a0" background="#f8f9fb"/>
  <style name="current-line-number" foreground="#1f2933" background="#f3f6fa"/>
  <style name="bracket-match" background="#d9e8f7" bold="true"/>
  <style name="search-match" background="#ffe58a"/>
  <style name="def:comment" foreground="#66737f" italic="true"/>
  <style name="def:string" foreground="#1a7540"/>
  <style name="def:special-char" foreground="#1a7540" bold="true"/>
  <style name="def:number" foreground="#a84a00"/>
  <style name="def:special-constant" foreground="#a84a00"/>
  <style name="def:operator" foreground="#0b57a4" bold="true"/>
  <style name="def:keyword" foreground="#0b57a4" bold="true"/>
  <style name="def:type" foreground="#0b57a4"/>
  <style name="def:preprocessor" foreground="#00707a"/>
  <style name="def:identifier" foreground="#00707a"/>
  <style name="def:builtin" foreground="#7a35b0"/>
</style-scheme>
