# Reads lines of a table, a job and its seconds, each table's plain job first. Prints a row for each,
# with the time that the job's cost on the other tables leads one to expect.

function median(values, job, count,    i, j, below) {
    for (i = 1; i <= count; i++) {
        below = 0
        for (j = 1; j <= count; j++)
            below += values[job, j] < values[job, i] || (values[job, j] == values[job, i] && j < i)
        if (below == int(count / 2))
            return values[job, i]
    }
}

{
    if (!($1 in plain))
        plain[$1] = $3
    tables[NR] = $1
    jobs[NR] = $2
    seconds[NR] = $3
    counts[$2]++
    own[$2, counts[$2]] = $3
    added[$2, counts[$2]] = $3 - plain[$1]
    factor[$2, counts[$2]] = $3 / plain[$1]
}

END {
    for (i = 1; i <= NR; i++) {
        sum = plain[tables[i]] + median(added, jobs[i], counts[jobs[i]])
        product = plain[tables[i]] * median(factor, jobs[i], counts[jobs[i]])
        expected = median(own, jobs[i], counts[jobs[i]])
        expected = sum > expected ? sum : expected
        expected = product > expected ? product : expected
        printf "| %s | %s | %.1f ms | %.1f ms | %.2fx |\n", tables[i], jobs[i], 1000 * seconds[i],
            1000 * expected, seconds[i] / expected
    }
}
