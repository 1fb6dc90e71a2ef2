#!/usr/bin/env bash
# Fills FOLDER/states, FOLDER/definition and FOLDER/table with first inputs and with past finds.
# Usage: seed.sh GEN FOLDER
set -eu

here=$(dirname "$0")
mkdir -p "$2"/{states,definition,table}
cp "$here"/../../data/*.def "$here"/../formats/*.def "$2/definition"
printf 'Slide 2 3\nPattern 1 2 4\nPattern 3 5\n' >"$2/definition/small.def"
"$1" -q -d "$2/table" "$2"/definition/{small,board,twisty}.def "$here"/../formats/{cosets,listed}.def
"$1" -q -d "$2/table" --size 2500 "$here/../formats/bounds.def"
for table in "$2"/table/*.table; do
    "$(dirname "$1")/unpack" "$table" >"${table%.table}"
    rm "$table"
done
cp "$here"/../formats/1/{twisty,three-rows}.table "$2/table"

count=0
while read -r text; do
    count=$((count + 1))
    printf '%b' "$text" >"$2/definition/$count"
done <<'END'
Move U (1 2 3)(4,5)\nMove R (3 4)\nMove x (1 2)\nMoveSequence P [U: (R U2')3]\n# [U, R]2 'P' U-R
Set A 3 2\nSet C 1 1\nSolved\nA\n1 ? ?\n0 ? 1\nEnd\nSolved\nEnd\nMove U\nA\n2 3 1\nC\n1\n1\nEnd\nBlock\nA\n1\nC\n1\nEnd\nIllegal A 2 1\nPattern A 1 2 C 1\n# U2
Slide 4\nLinks\n1 2 2 3\n3 4\nEnd\nSolved\nA A B 0\nEnd\nDraw\n1 2\n3 4\nEnd\n# 3 2
Slide 2 3\nSolved\n1 ? ?\n? ? 1\nEnd\n# ['Up', "L"] -> (D)'
Set E 3 2\nMove R (1 2)\nFaces 2 URFD WRGY U/FR/D\nStickers E U1R1 R2D1 D2F1\nFixed F2U2\nRotation z URDF\nShorthand L R z' R2\n# L2' z [L: z2]
END

while read -r choices record; do
    count=$((count + 1))
    printf '%b' "$choices" "$record" "$record" "$record" "$record" >"$2/states/$count"
done <<'END'
00 103425786\n1x3425786\r\n
00 title\n2\n1 0 3\n4 2 5\n7 8 6\n\n
00 [[1,0,3],[4,2,5],[7,8,6]]\n
01 Ann Lee,1,0,3,4,2,5,7,8,6\n
01 7 103425786\n"a""b";103425786\n
02 103425786 123456780\n
03 a\t103425786\n123456780\n
05 a,103425786,3\tDRD\n
03 c 103425786\r\r\nc 123456780\r\r\n
02 103\n425\n786\n\n123/456/780\n#REF!\r
08 U2 left 'R'\n
10 1 2 3 4 5 6 7 8 9 10 x 11\n
11 b;1;2;3;4\n5;6;7;8\n9;10;0;11\n
20 12\n34\n50\n01/23/45\n
30 87654321\n1234\n8765\n
40 231 012\n
48 R2' 1r R\n
50 1 2 1 1 11\n
01 id,t1,t0,t2,t3,t4,t5,t6,t7,t8\n"a\nb",1.0,0.0,3.0,4.0,2.0,5.0,7.0,8.0,6.0\n
02 goal,start\n123456780,103425786\n
05 a\t103425786\t3\tDRD\nb\t103425786\t-1\n
05 a 103425786 D R D\n
00 4 4\n1 2 3 4\n0,1,2,3,4,5,6,7,8\n
0A a,103425786\n
09 a,"U L"\n
4H Scramble a\nA\n2 3 1\n0 1 2\nEnd\nScrambleAlg b\nR\nEnd\n
\x845 x,a,DRD,103,425,786,"y"\n
\xC07 goal,id,answer,board\n123456780,a,3,103425786\n
END

for find in "$here"/finds/*/*; do
    [ ! -e "$find" ] || cp "$find" "$2/$(basename "$(dirname "$find")")"
done
