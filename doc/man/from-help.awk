# SPDX-License-Identifier: GPL-3.0-or-later
# Turns the output of --help into a man page.  Takes the variables name,
# summary, version and see_also.

function escaped(text) {
  gsub(/\\/, "\\e", text)
  gsub(/-/, "\\-", text)
  gsub(/'/, "\\(aq", text)
  gsub(/`/, "\\(ga", text)
  return "\\&" text
}

function trimmed(text) {
  sub(/^ +/, "", text)
  return text
}

function begin(title) {
  if (section == "EXAMPLES")
    print ".EE"
  section = title
  print ".SH " title
  is_in_prose = 1
}

BEGIN {
  print ".nr HY 0"
  printf ".TH %s 1 \"\" \"annot %s\" \"User Commands\"\n", toupper(name), version
  print ".nh\n.ad l"
  begin("NAME")
  print name " \\- " escaped(summary)
  begin("SYNOPSIS")
}

section == "SYNOPSIS" && /^(Usage: | )/ {
  if (sub(/^(Usage| +or): /, "") && NR > 1)
    print ".br"
  print escaped(trimmed($0))
  next
}

section == "SYNOPSIS" { begin("DESCRIPTION") }

/^Examples?:$/ {
  begin("EXAMPLES")
  print ".EX"
  next
}

section == "EXAMPLES" {
  print escaped(substr($0, 3))
  next
}

/^$/ {
  is_in_prose = 0
  next
}

# An option or a subcommand, perhaps with the start of its meaning.
/^  [^ ]/ {
  $0 = substr($0, 3)
  end = match($0, name == "gen_annotate" ? " " : "  ")
  print (NR == bare_line + 1 ? ".TQ" : ".TP")
  print ".B " escaped(end ? substr($0, 1, end - 1) : $0)
  if (end)
    print escaped(trimmed(substr($0, end)))
  else
    bare_line = NR
  is_in_prose = 0
  next
}

/^[^ ]/ && !is_in_prose {
  print ".PP"
  is_in_prose = 1
}

{ print escaped(trimmed($0)) }

END {
  begin("EXIT STATUS")
  print "0 when done, 1 if a check failed, and 2 for bad usage or input."
  print "A subcommand that stands for one program has that program's status."
  begin("SEE ALSO")
  print escaped(see_also)
  print ".PP\nThe manual is installed in\n.IR share/doc/annot ."
}
