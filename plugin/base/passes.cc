/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adding a plain function to GCC's pipeline of passes.  */

#include "base/passes.h"

#include "pass_manager.h"

namespace annot
{
namespace
{

/* GCC uses this only to say whose callback crashed.  */
const char plugin_name[] = "annot";

std::vector<void (*) ()> last_steps; /* Of the current pass.  */

/* A pass of GCC's class BASE that only calls BODY on the current function.  */
template <typename Base, typename Body> class plain_pass final : public Base
{
public:
  template <typename... Hooks>
  plain_pass (const pass_data &data, Body body, Hooks... hooks)
      : Base (data, g, hooks...), m_body (body)
  {
  }

  unsigned
  execute (function *fn) override
  {
    unsigned cleanups = 0;
    if constexpr (std::is_void_v<decltype (m_body (fn))>)
      m_body (fn);
    else
      cleanups = m_body (fn);
    for (auto step : last_steps)
      step ();
    last_steps.clear ();
    return cleanups;
  }

private:
  Body m_body;
};

/* HOOKS are any further arguments of the constructor of BASE.  */
template <typename Base, typename Body, typename... Hooks>
opt_pass *
add_pass (opt_pass_type type, const char *name, anchor where, Body body,
          Hooks... hooks)
{
  opt_pass *pass = new plain_pass<Base, Body> (
      { type, name, OPTGROUP_OTHER, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 }, body,
      hooks...);
  register_pass_info info = { pass, where.pass, where.instance, where.side };
  register_pass (&info);
  return pass;
}

opt_pass *first_gimple_pass;

/* A plugin that was loaded after us may have put passes in between.  */
void
move_next_to_cfg ()
{
  opt_pass *cfg = g->get_passes ()->all_lowering_passes;
  while (cfg && strcmp (cfg->name, "cfg") != 0)
    cfg = cfg->next;
  gcc_assert (cfg);

  opt_pass **link = &cfg->next;
  while (*link != first_gimple_pass)
    link = &(*link)->next;
  *link = first_gimple_pass->next;
  first_gimple_pass->next = cfg->next;
  cfg->next = first_gimple_pass;
}

std::vector<std::pair<const char *, bool (*) ()>> skipped_passes;

void
override_gate (void *gate, void *)
{
  bool &runs = *static_cast<bool *> (gate);
  for (auto [name, is_unwanted] : skipped_passes)
    if (runs && current_pass->name && strcmp (current_pass->name, name) == 0)
      runs = !is_unwanted ();
}

} // namespace

void
add_gimple_pass (const char *name, anchor where, void (*body) (function *))
{
  add_pass<gimple_opt_pass> (GIMPLE_PASS, name, where, body);
}

void
add_gimple_pass (const char *name, anchor where, unsigned (*body) (function *))
{
  add_pass<gimple_opt_pass> (GIMPLE_PASS, name, where, body);
}

void
add_first_gimple_pass (const char *name, void (*body) (function *))
{
  first_gimple_pass
      = add_pass<gimple_opt_pass> (GIMPLE_PASS, name, after ("cfg"), body);
  on_event (PLUGIN_START_UNIT, move_next_to_cfg);
}

void
add_rtl_pass (const char *name, anchor where, void (*body) (function *))
{
  add_pass<rtl_opt_pass> (RTL_PASS, name, where, body);
}

opt_pass *
add_unit_pass (const char *name, anchor where, void (*body) ())
{
  return add_pass<simple_ipa_opt_pass> (SIMPLE_IPA_PASS, name, where,
                                        [body] (function *) { body (); });
}

void
add_ipa_pass (const char *name, anchor where, unsigned (*body) ())
{
  /* It keeps no summaries and transforms no bodies, so it has no hooks.  */
  add_pass<ipa_opt_pass_d> (
      IPA_PASS, name, where, [body] (function *) { return body (); }, nullptr,
      nullptr, nullptr, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
}

void
at_end_of_pass (void (*body) ())
{
  last_steps.push_back (body);
}

void
skip_pass_if (const char *name, bool (*is_unwanted) ())
{
  if (skipped_passes.empty ())
    register_callback (plugin_name, PLUGIN_OVERRIDE_GATE, override_gate,
                       nullptr);
  skipped_passes.emplace_back (name, is_unwanted);
}

void
on_event (plugin_event event, void (*body) ())
{
  using handler = void (*) ();
  register_callback (
      plugin_name, event,
      [] (void *, void *data) { (*static_cast<handler *> (data)) (); },
      new handler (body));
}

void
after_unit (void (*body) ())
{
  static std::vector<void (*) ()> bodies;
  if (bodies.empty ())
    on_event (PLUGIN_FINISH_UNIT, [] {
      for (auto each : bodies)
        on_event (PLUGIN_FINISH, each);
    });
  bodies.push_back (body);
}

} // namespace annot
