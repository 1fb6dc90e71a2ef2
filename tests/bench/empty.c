/* The least that a new process can cost. */
int main(void)
{
    return 0;
}
