-- SPDX-License-Identifier: GPL-3.0-or-later
-- Word statistics for the file named by arg[1]: strings, tables, calls and arithmetic.
local words, count, follows, previous = {}, {}, {}, ""
for line in io.lines(arg[1]) do
  for word in line:lower():gmatch("[%a_][%w_]*") do
    if not count[word] then words[#words + 1] = word end
    count[word] = (count[word] or 0) + 1
    follows[previous] = follows[previous] or {}
    table.insert(follows[previous], word)
    previous = word
  end
end

local trie = {}
for _, word in ipairs(words) do
  local node = trie
  for i = 1, #word do
    local byte = word:byte(i)
    node[byte] = node[byte] or {}
    node = node[byte]
  end
end

local function size(node)
  local total = 1
  for _, child in pairs(node) do total = total + size(child) end
  return total
end

local function distance(a, b)
  local row = {}
  for j = 0, #b do row[j] = j end
  for i = 1, #a do
    local diagonal = row[0]
    row[0] = i
    for j = 1, #b do
      local cost = a:byte(i) == b:byte(j) and 0 or 1
      diagonal, row[j] = row[j], math.min(row[j] + 1, row[j - 1] + 1, diagonal + cost)
    end
  end
  return row[#b]
end

local rank = {}
for _, word in ipairs(words) do rank[word] = 1.0 end
for _ = 1, 5 do
  local update = {}
  for _, word in ipairs(words) do
    local successors = follows[word] or {}
    for _, other in ipairs(successors) do
      update[other] = (update[other] or 0.15) + 0.85 * rank[word] / #successors
    end
  end
  rank = setmetatable(update, { __index = function() return 0.15 end })
end

table.sort(words, function(a, b)
  if count[a] ~= count[b] then return count[a] > count[b] end
  return a < b
end)
print(size(trie))
for i, word in ipairs(words) do
  print(("%s %d %.4f %d"):format(word, count[word], rank[word], distance(word, words[i + 1] or "")))
end
