/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writing a function's tables, in the layout of libprof's abi/tables.h, along
   with its ids and stubs.  The linker keeps or drops them with the code.  */

#include "base/attrmgr-api.h"
#include "probe/code.h"
#include "probe/data.h"
#include "probe/isa.h"
#include "probe/twin.h"

extern "C"
{
#include "format/regions.h"
}

namespace annot
{

namespace
{

/* The label of each string of the unit.  */
std::map<std::string, std::string> string_labels;

uint64_t
digest_of (const std::string &path)
{
  static std::map<std::string, uint64_t> digests;
  auto [entry, is_new] = digests.try_emplace (path);
  if (is_new)
    entry->second = annot_source_digest (path.c_str ());
  return entry->second;
}

/* Numbers things in the order in which they are first seen.  */
template <typename T> class numbering
{
public:
  unsigned
  operator() (const T &thing)
  {
    auto entry = m_numbers.emplace (thing, m_order.size ());
    if (entry.second)
      m_order.push_back (thing);
    return entry.first->second;
  }

  const std::vector<T> &
  all () const
  {
    return m_order;
  }

private:
  std::map<T, unsigned> m_numbers;
  std::vector<T> m_order;
};

class table_writer
{
public:
  explicit table_writer (const code &function) : m_function (function) {}

  void output ();

private:
  void open (assembly &, const char *section, const char *flags,
             const char *type) const;
  std::string offset_of (const char *string);
  unsigned file_number (const position &);
  unsigned origin_number (const origin *);
  unsigned site_number (const site *);
  void add_data (const site *);
  void add (const block &);
  void add_marks ();
  void add_header (assembly &, const std::string &start,
                   const std::string &end);

  const code &m_function;
  numbering<std::pair<std::string, std::string>> m_file_numbers;
  numbering<const origin *> m_origin_numbers;
  std::map<const site *, unsigned> m_site_numbers;
  unsigned m_instruction_count = 0, m_data_count = 0;
  assembly m_strings, m_origins, m_sites, m_instructions, m_blocks, m_accesses,
      m_data;
  unsigned m_mark_count = 0;
  assembly m_marks;
};

/* Switch to a SECTION that is tied to the function's own.  */
void
table_writer::open (assembly &text, const char *section, const char *flags,
                    const char *type) const
{
  tree group = DECL_COMDAT_GROUP (current_function_decl);
  text.add (
      ".pushsection %s,\"%so%s\",%s,%s%s%s%s", section, flags, group ? "G" : "",
      type, m_function.parts[0].probed_section.c_str (), group ? "," : "",
      group ? targetm.strip_name_encoding (IDENTIFIER_POINTER (group)) : "",
      group ? ",comdat" : "");
}

/* The annot_offset of STRING, which may be null.  */
std::string
table_writer::offset_of (const char *string)
{
  if (!string)
    return "0";
  std::string &label = string_labels[string];
  if (label.empty ())
    {
      label = new_label ();
      m_strings.define (label);
      m_strings.add (".string %s", quoted (string).c_str ());
    }
  return label + "-.";
}

unsigned
table_writer::file_number (const position &where)
{
  return m_file_numbers ({ where.file, where.path });
}

unsigned
table_writer::origin_number (const origin *function)
{
  size_t known = m_origin_numbers.all ().size ();
  unsigned number = m_origin_numbers (function);
  if (number == known)
    m_origins.add (
        ".long %s,%s,%u,%u,%u,%u,%d,%d", offset_of (function->name).c_str (),
        offset_of (function->shape).c_str (), file_number (function->where),
        function->where.line, static_cast<uint32_t> (function->fingerprint),
        static_cast<uint32_t> (function->fingerprint >> 32),
        function->is_in_system_header, function->allocates_for_caller);
  return number;
}

/* S is about to get its number.  */
void
table_writer::add_data (const site *s)
{
  const data_labels *labels = labels_of (s);
  if (!labels)
    return;
  std::string offsets;
  for (const std::string *text :
       { &labels->field, &labels->type, &labels->layout, &labels->object,
         &labels->address, &labels->nest })
    offsets += offset_of (text->empty () ? nullptr : text->c_str ()) + ",";
  m_data.add (".long %zu,%s%u", m_site_numbers.size (), offsets.c_str (),
              labels->step_bytes);
  m_data_count++;
}

unsigned
table_writer::site_number (const site *s)
{
  if (!s)
    return ANNOT_NO_INDEX;
  auto found = m_site_numbers.find (s);
  if (found != m_site_numbers.end ())
    return found->second;

  unsigned caller = site_number (s->caller);
  const statement *stmt = s->stmt;
  unsigned function = origin_number (stmt->function);
  m_sites.add (".long %u,%u,%u,%u,%u,%u,%d", function, stmt->op, stmt->block,
               file_number (stmt->where), stmt->where.line, stmt->where.column,
               static_cast<int> (caller));
  add_data (s);
  return m_site_numbers.emplace (s, m_site_numbers.size ()).first->second;
}

/* The enum annot_block_flag of B.  */
unsigned
flags_of (const block &b)
{
  rtx note
      = b.ending == ANNOT_ENDS_IN_BRANCH
            ? find_reg_note (b.instructions.back ().insn, REG_BR_PROB, nullptr)
            : nullptr;
  bool likely
      = note ? profile_probability::from_reg_br_prob_note (XINT (note, 0))
                   > profile_probability::even ()
             : b.loops_by_jumping;
  const rtx_insn *last
      = b.instructions.empty () ? nullptr : b.instructions.back ().insn;
  bool is_tail_call = last && CALL_P (last) && SIBLING_CALL_P (last);
  return (is_tail_call ? ANNOT_BLOCK_TAIL_CALL : 0)
         | (b.falls_through ? ANNOT_BLOCK_FALLS : 0)
         | (b.loops_by_falling ? ANNOT_BLOCK_LOOPS_BY_FALLING : 0)
         | (b.loops_by_jumping ? ANNOT_BLOCK_LOOPS_BY_JUMPING : 0)
         | (likely ? ANNOT_BLOCK_LIKELY_TAKEN : 0);
}

void
table_writer::add (const block &b)
{
  size_t accesses = 0;
  for (const instruction &i : b.instructions)
    {
      m_instructions.add (".long %u,%s-%s", site_number (i.owner),
                          i.end.c_str (), i.start.c_str ());
      for (const access &a : i.accesses)
        m_accesses.add (".long %u,%u,%u", site_number (a.owner),
                        m_instruction_count,
                        a.bytes | a.displacement << 16 | a.flags << 24);
      accesses += i.accesses.size ();
      m_instruction_count++;
    }
  m_blocks.add (".long %s-%s,%zu,%zu,%d,%d,%s,%u", b.offset.c_str (),
                m_function.parts[b.part].section_start.c_str (),
                b.instructions.size (), accesses, static_cast<int> (b.next),
                static_cast<int> (b.target), offset_of (b.callee).c_str (),
                b.ending | b.part << 8 | flags_of (b) << 16);
}

/* A copy of a function that has no site has no use for its marks.  */
void
table_writer::add_marks ()
{
  using copy = std::pair<const site *, const origin *>;
  std::map<copy, std::vector<mark>> marks;
  for (const mark &m : m_function.marks)
    marks[{ m.owner->caller, m.owner->stmt->function }].push_back (m);

  std::map<std::pair<unsigned, unsigned>, const site *> neighbours;
  for (auto [s, number] : m_site_numbers)
    {
      const site *&first = neighbours[{ site_number (s->caller),
                                        origin_number (s->stmt->function) }];
      if (!first || number < site_number (first))
        first = s;
    }
  for (auto [order, s] : neighbours)
    for (const mark &m : marks[{ s->caller, s->stmt->function }])
      {
        m_marks.add (".long %u,%u,%d,%d", site_number (s), m.owner->stmt->block,
                     static_cast<int> (m.block), m.is_below);
        m_mark_count++;
      }
}

void
table_writer::add_header (assembly &text, const std::string &start,
                          const std::string &end)
{
  tree decl = current_function_decl;
  unsigned replaces = TREE_PUBLIC (decl)
                          ? library_function (origin_of (decl)->name)
                          : ANNOT_NO_INDEX;
  text.add (".long %d,%s-%s,%s-.,%d,%d,%d,%u", ANNOT_ABI_VERSION, end.c_str (),
            start.c_str (), m_function.ids.c_str (),
            static_cast<int> (replaces), has_twin (),
            m_function.has_own_allocator, m_function.frame_bytes);
  std::string symbol
      = targetm.strip_name_encoding (get_fnname_from_decl (decl));
  annot_region_name region = annot_region_in_symbol (symbol.c_str ());
  text.add (".long %s,%u",
            offset_of (region.number ? region.text : nullptr).c_str (),
            region.number ? annot_region_op (origin_of (decl)->where.line,
                                             DECL_SOURCE_LINE (decl))
                          : 0);
  for (const part &p : m_function.parts)
    {
      const char *probed = p.probed_start.c_str ();
      const char *section = p.section_start.c_str ();
      text.add (".long %s-.,%s-%s,%s,%s-%s,%s-%s,%s", probed,
                p.probed_end.c_str (), probed,
                offset_of (symbol.c_str ()).c_str (), p.start.c_str (), section,
                p.end.c_str (), section, p.section_alignment.c_str ());
      symbol += ".cold";
    }
  for (size_t absent = m_function.parts.size (); absent < ANNOT_PARTS; absent++)
    text.add (".zero %zu", sizeof (annot_part_entry));
  text.add (".long %zu,%zu,%zu,%u,%zu,%zu,%u,%u", m_file_numbers.all ().size (),
            m_origin_numbers.all ().size (), m_site_numbers.size (),
            m_instruction_count, m_function.blocks.size (),
            m_function.runs.size (), m_function.accesses, m_data_count);
  text.add (".long %u", m_mark_count);
}

void
table_writer::output ()
{
  origin_number (origin_of (current_function_decl));
  for (const block &b : m_function.blocks)
    add (b);
  add_marks ();

  assembly text;
  std::string start = new_label (), end = new_label ();
  open (text, ANNOT_TABLE_SECTION, "a", "@progbits");
  text.add (".p2align 2");
  text.define (start);
  add_header (text, start, end);
  for (const auto &file : m_file_numbers.all ())
    text.add (".long %s,%s\n\t.quad %" PRIu64,
              offset_of (file.first.c_str ()).c_str (),
              offset_of (file.second.c_str ()).c_str (),
              digest_of (file.second));
  for (const assembly *table :
       { &m_origins, &m_sites, &m_instructions, &m_blocks })
    text.add (*table);
  for (const run &r : m_function.runs)
    text.add (".long %u,%d,%d", r.cause, static_cast<int> (r.from),
              static_cast<int> (r.first));
  text.add (m_accesses);
  text.add (m_data);
  text.add (m_marks);
  text.define (end);
  text.add (".popsection");

  text.add (".pushsection annot_strings,\"aMS\",@progbits,1");
  text.add (m_strings);
  text.add (".popsection");

  /* Probes push the words of ids two at a time, hence one to spare.  A division
     pushes the first access's, which stays zero if there is no access.  */
  open (text, "annot_ids", "aw", "@nobits");
  text.add (".p2align 2");
  text.define (m_function.ids);
  text.add (".zero %zu",
            sizeof (uint32_t)
                * (m_function.runs.size () + MAX (m_function.accesses, 1) + 1));
  text.add (".popsection");

  open (text, "annot_stubs", "ax", "@progbits");
  text.add (isa::in_own_syntax (m_function.stubs));
  /* gold keeps only the sections that something refers to.  */
  text.add (".long %s-.", start.c_str ());
  text.add (".popsection");
  text.output ();
}

} // namespace

void
output_tables (const code &function)
{
  table_writer (function).output ();
}

} // namespace annot
