# A cube of `side` layers as points in space, which shares nothing with the definitions in data/.
# For each line of moves, it prints the stickers that they leave on a solved cube, as `letters`.
# The axes point right, up and to the front.

function place(face, x, y, z) {
    count++
    home[count, 1] = x; home[count, 2] = y; home[count, 3] = z
    colour[count] = substr(letters, face, 1)
}

# A quarter turn, clockwise as seen from the axis's positive end, of the layers from low to high.
function turn(axis, low, high,    i, a, b, layer, was) {
    a = axis % 3 + 1; b = a % 3 + 1
    for (i = 1; i <= count; i++) {
        layer = at[i, axis] == side ? side - 1 : at[i, axis] == -side ? 1 - side : at[i, axis]
        if (layer < low || layer > high) continue
        was = at[i, a]; at[i, a] = at[i, b]; at[i, b] = 0 - was
    }
}

function move(word,    name, face, axis, sign, low, high, times) {
    name = substr(word, 1, 1)
    if ((face = index("xyz", name))) { low = -side; high = side }
    else if ((face = index("--SME", name))) low = high = 0
    else {
        face = index("RUFLDB", toupper(name))
        high = side; low = side - (word ~ /^[a-z]|w/ ? 3 : 1)
    }
    axis = (face - 1) % 3 + 1; sign = face > 3 ? -1 : 1
    for (times = (4 + sign * (word ~ /2/ ? 2 : word ~ /'/ ? -1 : 1)) % 4; times > 0; times--)
        turn(axis, sign > 0 ? low : -high, sign > 0 ? high : -low)
}

BEGIN {
    for (face = 1; face <= 6; face++)
        for (down = 1 - side; down < side; down += 2)
            for (across = 1 - side; across < side; across += 2)
                if (face == 1) place(face, across, side, down)
                else if (face == 2) place(face, side, 0 - down, 0 - across)
                else if (face == 3) place(face, across, 0 - down, side)
                else if (face == 4) place(face, across, -side, 0 - down)
                else if (face == 5) place(face, -side, 0 - down, across)
                else place(face, 0 - across, 0 - down, -side)
}

{
    for (key in home) at[key] = home[key]
    for (word = 1; word <= NF; word++) move($word)
    for (i = 1; i <= count; i++) shown[at[i, 1], at[i, 2], at[i, 3]] = colour[i]
    for (i = 1; i <= count; i++) printf "%s", shown[home[i, 1], home[i, 2], home[i, 3]]
    print ""
}
