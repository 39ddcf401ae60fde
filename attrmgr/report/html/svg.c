/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plots of the HTML report, drawn in SVG.  Heights are in pixels and widths
   in percent, so that a plot fits a narrow page and its text does not shrink.
   The scale hangs in the margin that html.css leaves on the left.  */
#include "report/html/html.h"

#include <math.h>

#include <libiberty/libiberty.h>

/* In pixels.  */
#define HEIGHT 250.0
#define TOP 28.0
#define BOTTOM (HEIGHT - 42)
#define TEXT_HEIGHT 12.0

/* As parts of the width.  A digit takes this much on a phone.  */
#define BAR_GAP 0.002
#define DIGIT_WIDTH 0.025

#define MAX_GRID_STEPS 5

/* In degrees.  Its multiples spread evenly around the circle.  */
#define GOLDEN_ANGLE 137.5

/* The first colours can be told apart by the colour-blind.  The rest are darker
   and paler than those, in turn.  */
void
annot_html_tint (const struct annot_html *html, size_t series)
{
  static const char *const colours[]
      = { "#2f80d0", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00" };
  if (series < ARRAY_SIZE (colours))
    annot_markup (html, " style='--tint:%m'", colours[series]);
  else
    annot_markup (html, " style='--tint:oklch(%g 0.11 %g)'",
                  series % 2 ? 0.85 : 0.45,
                  GOLDEN_ANGLE * (double)(series - ARRAY_SIZE (colours)));
}

static double
y_of (const struct annot_plot *plot, double value)
{
  return BOTTOM - value / plot->ceiling * (BOTTOM - TOP);
}

static void
print_label (const struct annot_plot *plot, const char *class, double place,
             double y, const char *label)
{
  annot_markup (plot->html, "<text class=%m x='%g%%' y='%g'>%s</text>\n", class,
                100 * place, y, label);
}

static void
print_line (const struct annot_plot *plot, const char *class, double from_place,
            double from_y, double to_place, double to_y)
{
  annot_markup (plot->html,
                "<line class=%m x1='%g%%' y1='%g' x2='%g%%' y2='%g'/>", class,
                100 * from_place, from_y, 100 * to_place, to_y);
}

/* The smallest of 1, 2 or 5 times a power of ten that divides MOST into few
   enough steps.  */
static double
round_step (double most)
{
  double least = most / MAX_GRID_STEPS;
  double power = pow (10, floor (log10 (least)));
  return power
         * (least <= power       ? 1
            : least <= 2 * power ? 2
            : least <= 5 * power ? 5
                                 : 10);
}

void
annot_plot_start (struct annot_plot *plot)
{
  double most = plot->most > 0 ? plot->most : 1;
  double step = round_step (most);
  int steps = (int)ceil (most / step);
  plot->ceiling = steps * step;
  annot_markup (plot->html,
                "<figure class=plot><figcaption>%s</figcaption>\n"
                "<svg height=%g role=img aria-label='%s'>\n",
                plot->title, HEIGHT, plot->title);
  for (int i = 0; i <= steps; i++)
    {
      double y = y_of (plot, i * step);
      print_line (plot, "grid", 0, y, 1, y);
      annot_markup (plot->html, "<text class=scale x='%g' y='%g'>%g%s</text>\n",
                    -TEXT_HEIGHT / 2, y + TEXT_HEIGHT / 3, i * step,
                    plot->unit);
    }
}

void
annot_plot_end (const struct annot_plot *plot)
{
  print_label (plot, "axis", 0.5, HEIGHT - TEXT_HEIGHT / 2, plot->x_title);
  annot_markup (plot->html, "</svg></figure>\n");
}

void
annot_plot_tick (const struct annot_plot *plot, double place, const char *label)
{
  print_label (plot, "axis", place, BOTTOM + 1.5 * TEXT_HEIGHT, label);
}

void
annot_plot_stretch (const struct annot_plot *plot, double start, double end,
                    const char *label)
{
  print_line (plot, "grid", end, TOP - 1.5 * TEXT_HEIGHT, end, BOTTOM);
  if (end - start >= DIGIT_WIDTH * (double)strlen (label))
    print_label (plot, "stretch", (start + end) / 2, TOP - TEXT_HEIGHT / 2,
                 label);
}

/* A bar that is not zero can always be seen.  */
void
annot_plot_bar (const struct annot_plot *plot, double start, double end,
                double value, size_t series, const char *tip)
{
  double height = value > 0 ? fmax (BOTTOM - y_of (plot, value), 1) : 0;
  annot_markup (plot->html, "<rect");
  annot_html_tint (plot->html, series);
  annot_markup (plot->html,
                " x='%g%%' y='%g' width='%g%%' height='%g'>"
                "<title>%s</title></rect>\n",
                100 * start, BOTTOM - height,
                100 * fmax (end - start - BAR_GAP, BAR_GAP), height, tip);
}

void
annot_plot_point (struct annot_plot *plot, double place, double value,
                  const char *tip)
{
  double y = y_of (plot, value);
  if (plot->has_point)
    print_line (plot, "trace", plot->last_place, plot->last_y, place, y);
  annot_markup (plot->html,
                "<circle class=trace cx='%g%%' cy='%g' r='3'>"
                "<title>%s</title></circle>\n",
                100 * place, y, tip);
  plot->has_point = true;
  plot->last_place = place;
  plot->last_y = y;
}

void
annot_plot_label (const struct annot_plot *plot, double place, double value,
                  const char *label)
{
  print_label (plot, "value", place, y_of (plot, value) - TEXT_HEIGHT / 2,
               label);
}
