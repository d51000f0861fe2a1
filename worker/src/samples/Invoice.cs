using System.Linq;

namespace Shop;

/// <summary>Prices in €.</summary>
public sealed record Invoice<T>(string Größe, T[] Lines) : IDisposable where T : class
{
    public int Count { get; init; } = 0;
#if DEBUG
    public async Task<string> Print(int? width = null) =>
        $"{Lines.Where(line => line is not null).Count(),4} {await Read<T>(@"c:\é")}";
#endif
}
