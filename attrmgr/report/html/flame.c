/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The flame graph of the HTML report.  It is a nest of lists, in which an item
   is as wide as its part of its caller's cost.  So it needs no script to be
   read, and flame.js zooms by widening one item and its ancestors.  */
#include "report/html/html.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/contexts.h"
#include "analysis/callers/flame.h"
#include "base/text.h"

/* A frame of this share is under a pixel wide, until it is zoomed to.  The
   share is doubled until the page has few enough frames.  */
#define LEAST_SHARE 0.0005
#define MAX_FRAMES 2500

/* Each level takes two elements, and browsers nest only about 500.  */
#define MAX_DEPTH 150

struct graph
{
  const struct annot_flame *root;
  long double least_cost;

  /* Of the frames below the root.  */
  size_t n_shown;
  bool has_thin, has_deep;
};

/* How a frame looks, and what the key and its tooltip say of that.  */
struct look
{
  const char *class, *meaning;
};

static const struct look own_look = { "own", "your code" };
static const struct look system_look = { "system", "a system header" };
static const struct look lineless_look = { "lineless", "no source" };

static const struct look *
look_of (const struct annot_flame *flame)
{
  return annot_is_own_line (&flame->position)           ? &own_look
         : annot_is_in_system_header (&flame->position) ? &system_look
                                                        : &lineless_look;
}

static bool
is_shown (const struct graph *graph, const struct annot_flame *flame,
          size_t depth)
{
  return flame->cost >= graph->least_cost && depth <= MAX_DEPTH;
}

/* Count what is below PARENT, whose children are at DEPTH.  */
static void
survey (struct graph *graph, const struct annot_flame *parent, size_t depth)
{
  for (const struct annot_flame *flame = parent->first_child; flame;
       flame = flame->next)
    if (is_shown (graph, flame, depth))
      {
        graph->n_shown++;
        survey (graph, flame, depth + 1);
      }
    else if (flame->cost < graph->least_cost)
      graph->has_thin = true;
    else
      graph->has_deep = true;
}

static struct graph
plan_graph (const struct annot_flame *root)
{
  for (long double least = LEAST_SHARE * root->cost;; least *= 2)
    {
      struct graph graph = { .root = root, .least_cost = least };
      survey (&graph, root, 1);
      if (graph.n_shown <= MAX_FRAMES)
        return graph;
    }
}

/* Small shares matter here, since zooming makes them wide.  */
static struct annot_figure
format_share (const struct annot_html *html, long double cost)
{
  return annot_format_percent (cost, html->page.results->totals.cost, 2);
}

/* The length of the namespaces and classes that NAME starts with.  */
static size_t
scope_bytes (const char *name)
{
  size_t bytes = 0;
  int level = 0;
  for (const char *p = name; *p; p++)
    {
      level += !!strchr ("<([", *p) - !!strchr (">)]", *p);
      if (level == 0 && annot_starts_with (p, "::"))
        bytes = (size_t)(p - name) + strlen ("::");
    }
  return bytes;
}

/* In a narrow frame the scope gives way, or all of a library would read
   "std::".  */
static void
print_name (const struct annot_html *html, const char *name)
{
  size_t bytes = scope_bytes (name);
  if (bytes)
    annot_markup (
        html, "<span>%s</span>",
        annot_arena_copy_part (html->page.results->arena, name, bytes));
  annot_markup (html, "%s", name + bytes);
}

/* The lines of the tooltip are the name, the costs and the place.  */
static void
print_label (struct annot_html *html, const struct annot_flame *flame)
{
  const struct look *look = look_of (flame);
  annot_markup (html, "<a class='%m%m'", look->class,
                flame->is_inlined ? " inlined" : "");
  annot_html_link (html, &flame->position);

  struct annot_html_names names = annot_html_shorten (flame->function);
  annot_markup (html, " title='%s\n%s of the %s, %s in its own code\n%m%m",
                names.longer, format_share (html, flame->cost).text,
                annot_cost_name (html->page.results),
                format_share (html, flame->own_cost).text,
                flame->is_inlined ? "inlined, from " : "", look->meaning);
  if (flame->position.line)
    {
      char *position = annot_format_position (&flame->position);
      annot_markup (html, ": %s", position);
      free (position);
    }
  annot_markup (html, "'>");
  print_name (html, names.shown);
  annot_markup (html, "</a>");
  free (names.shown);
  free (names.longer);
}

/* Print what is below PARENT, whose children are at DEPTH.  */
static void
print_children (struct annot_html *html, const struct graph *graph,
                const struct annot_flame *parent, size_t depth)
{
  bool has_list = false;
  for (const struct annot_flame *flame = parent->first_child; flame;
       flame = flame->next)
    if (is_shown (graph, flame, depth))
      {
        annot_markup (html, "%m\n<li style='width:%g%%'>",
                      has_list ? "" : "<ul>",
                      100.0 * (double)flame->cost / (double)parent->cost);
        has_list = true;
        print_label (html, flame);
        print_children (html, graph, flame, depth + 1);
      }
  annot_markup (html, has_list ? "</ul>" : "");
}

static void
print_preface (const struct annot_html *html, const struct graph *graph)
{
  const struct annot_results *results = html->page.results;
  annot_markup (html, "<p>A function is as wide as its share of the %s. ",
                annot_cost_name (results));
  annot_markup (html,
                annot_has_contexts (results->contexts, results->cost_key)
                    ? "Below it are those that it calls, by name."
                    : "This profile has no calling contexts, so below a "
                      "function is only the code that was inlined into it.");
  if (graph->has_thin)
    annot_markup (html, " Frames of under %s are left out.",
                  format_share (html, graph->least_cost).text);
  if (graph->has_deep)
    annot_markup (html, " Frames more than %z calls deep are left out.",
                  (size_t)MAX_DEPTH);
  if (graph->has_thin || graph->has_deep)
    annot_markup (html, " <code>--format=folded</code> gives all of them.");
  annot_markup (html, "</p>\n<ul class=key>");

  const struct look *looks[] = { &own_look, &system_look, &lineless_look };
  for (size_t i = 0; i < ARRAY_SIZE (looks); i++)
    annot_markup (html, "<li><i class=%m></i>%m", looks[i]->class,
                  looks[i]->meaning);
  annot_markup (html, "<li><i class='own inlined'></i><i class='system "
                      "inlined'></i><em>inlined</em></ul>\n");
}

void
annot_html_flame (struct annot_html *html)
{
  const struct annot_results *results = html->page.results;
  const struct graph graph = plan_graph (annot_flame_of (results));
  print_preface (html, &graph);

  const char *name = results->is_filtered ? "all that match" : "all";
  annot_markup (html,
                "<div class='scrolls flame'><ul><li><a class=lineless "
                "title='%m\n%s of the %s'>%m</a>",
                name, format_share (html, graph.root->cost).text,
                annot_cost_name (results), name);
  print_children (html, &graph, graph.root, 1);
  annot_markup (html, "</ul></div>\n");
}
