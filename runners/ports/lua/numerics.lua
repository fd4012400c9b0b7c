-- The generator, exp and fixed decimals of spec/numerics.md.
--
-- Lua's `/` always divides as reals, so 0 / 0 is NaN (NUM-3). The interpreter does one operation at
-- a time, so it never fuses a product with a sum (NUM-1).

local numerics = {}

local Generator = {}
Generator.__index = Generator

function numerics.generator(seed)
  return setmetatable({ state = seed }, Generator)
end

-- GEN-1, GEN-2. Integers have 64 bits, so the product fits.
function Generator:draw()
  self.state = (self.state * 1664525 + 1013904223) % 4294967296
  return self.state / 4294967296
end

local OVERFLOW <const> = 709.782712893384
local UNDERFLOW <const> = -745.1332191019411
local TINY <const> = 0x1p-28
local NEAR <const> = 0.3465735912322998
local FAR <const> = 1.0397205352783203
local INV <const> = 1.4426950408889634
local LN2HI <const> = 0.6931471803691238
local LN2LO <const> = 1.9082149292705877e-10
local P1 <const> = 0.16666666666666602
local P2 <const> = -0.0027777777777015593
local P3 <const> = 6.613756321437934e-05
local P4 <const> = -1.6533902205465252e-06
local P5 <const> = 4.1381367970572385e-08

-- ldexp is optional in 5.4, and `^` is the platform's pow. Doubling and halving are always exact.
local POWER_OF_TWO = { [0] = 1.0 }
for k = 1, 1023 do
  POWER_OF_TWO[k] = POWER_OF_TWO[k - 1] * 2.0
  POWER_OF_TWO[-k] = POWER_OF_TWO[1 - k] / 2.0
end

-- y × 2^k, split so that only the last product can round (EXP-2).
local function scale(y, k)
  if k < -1021 then
    return (y * POWER_OF_TWO[k + 1000]) * 0x1p-1000
  elseif k == 1024 then
    return (y * 2.0) * 0x1p1023
  end
  return y * POWER_OF_TWO[k]
end

-- EXP-1, EXP-2. math.exp is the platform's, whose last bit varies.
function numerics.exp(x)
  local sign, size = 1, x
  if x < 0 then
    sign, size = -1, -x
  end

  if x ~= x then
    return x
  elseif x > OVERFLOW then
    return math.huge
  elseif x < UNDERFLOW then
    return 0.0
  elseif size < TINY then
    return 1.0 + x
  end

  local k
  if size < NEAR then
    k = 0
  elseif size < FAR then
    k = sign
  else
    k = sign * ((INV * size + 0.5) // 1) -- `//` rounds down, so cut the size and restore the sign
  end

  local hi = x - k * LN2HI
  local lo = k * LN2LO
  local r = hi - lo
  local t = r * r
  local c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))))
  return scale(1.0 - ((lo - (r * c) / (2.0 - c)) - hi), k)
end

-- C's printf: it rounds the exact value, but sends a tie to the even digit. The decimal mark is a
-- full stop as long as nothing calls os.setlocale.
local function decimals(size, digits)
  return string.format("%." .. digits .. "f", size)
end

-- FIX-1, for size >= 0.
local function decimals_with_ties_up(size, digits)
  local is_tie = (size * POWER_OF_TWO[digits + 1]) % 2 == 1
  if not is_tie then
    return decimals(size, digits)
  elseif digits == 0 then
    return decimals(size + 0.5, 0)
  end
  -- With one more decimal a tie is exact and ends in 25 or 75, so rounding up never carries.
  local exact = decimals(size, digits + 1)
  return exact:sub(1, -3) .. (exact:sub(-2) == "25" and "3" or "8")
end

-- FIX-1, FIX-2
function numerics.fixed(x, digits)
  if x ~= x then
    return "NaN"
  end
  local sign = x < 0 and "-" or ""
  local size = math.abs(x)
  if size == math.huge then
    return sign .. "Infinity"
  end
  return sign .. decimals_with_ties_up(size, digits)
end

return numerics
