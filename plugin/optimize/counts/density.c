/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "optimize/counts/density.h"

bool
annot_weigh_samples (struct annot_flow_block *blocks,
                     const struct annot_sampled_block *sampled, uint32_t n)
{
  double all_samples = 0, guessed_bytes = 0;
  for (uint32_t b = 0; b < n; b++)
    {
      all_samples += sampled[b].samples;
      guessed_bytes += blocks[b].guess * sampled[b].code_bytes;
    }

  for (uint32_t b = 0; b < n && all_samples > 0; b++)
    {
      double bytes = sampled[b].code_bytes, samples = sampled[b].samples;
      if (bytes == 0)
        continue;
      if (samples == 0 && guessed_bytes > 0)
        {
          double expected
              = all_samples * blocks[b].guess * bytes / guessed_bytes;
          samples = expected < 0.5 ? expected : 0.5;
        }
      blocks[b].evidence = ANNOT_ROUGHLY;
      blocks[b].seen
          = annot_saturate (samples * ANNOT_BYTES_PER_SAMPLE / bytes);
    }
  return all_samples > 0;
}
