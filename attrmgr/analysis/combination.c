/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/combination.h"

#include "analysis/average.h"
#include "analysis/weigh.h"
#include "core/header.h"
#include "core/merge.h"

bool
annot_combination_add (struct annot_combination *combination,
                       struct annot_profile *input, double weight,
                       struct annot_error *error)
{
  struct annot_profile *result = &combination->result;
  if (!annot_weigh (input, weight, combination->is_average, error)
      || (combination->is_average && !annot_average_start (input, error)))
    return false;
  if (input->arena != result->arena || result->header || result->n_blocks)
    return annot_merge (result, input, error);
  *result = *input;
  return true;
}

bool
annot_combination_finish (struct annot_combination *combination,
                          struct annot_error *error)
{
  struct annot_profile *result = &combination->result;
  struct annot_attr *mark = annot_header_find (result, ANNOT_KEY_AVERAGED);
  if (mark)
    annot_attrs_remove (&result->header->attrs, mark);
  return !combination->is_average || annot_average_finish (result, error);
}
