// SPDX-License-Identifier: GPL-3.0-or-later
// Looks up the words of many sentences in two tables of the same type.
// -DFOLLOW takes annot's advice.
// NOLINTBEGIN(performance-inefficient-vector-operation)
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

struct entry
{
  long count, last_sentence;
};

using table = std::unordered_map<std::string, entry>;

static table stop_words, counts;

static std::vector<std::string>
next_sentence ()
{
  static unsigned seed;
  std::vector<std::string> words;
#ifdef FOLLOW
  words.reserve (12);
#endif
  for (int i = 0; i < 12; i++)
    words.push_back (std::to_string ((seed = seed * 69069 + 1) >> 15));
  return words;
}

int
main ()
{
  for (int i = 0; i < 20; i++)
    stop_words[std::to_string (i)] = {};
  long stops = 0;
  for (int i = 0; i < 100000; i++)
    for (const std::string &word : next_sentence ())
      {
        stops += stop_words.count (word);
        entry &found = counts[word];
        found = { found.count + 1, i };
      }
  std::printf ("%zu words, %ld stops\n", counts.size (), stops);
}
// NOLINTEND(performance-inefficient-vector-operation)
