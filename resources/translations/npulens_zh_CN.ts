<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Tr</name>
    <message>
        <source>It holds no list of trace events.</source>
        <translation>其中没有 trace 事件列表。</translation>
    </message>
    <message>
        <source>Begin and end events (phases B and E) are not read: %1.</source>
        <translation>未读取开始和结束事件（phase B 和 E）：%1 个。</translation>
    </message>
    <message>
        <source>owner: %1</source>
        <translation>责任方：%1</translation>
    </message>
    <message>
        <source>The kernels of these replays are not in this data. A profile with trace_view.json has them.</source>
        <translation>数据中没有这些重放的 kernel。含 trace_view.json 的 profile 才有。</translation>
    </message>
    <message>
        <source>%1 is a folder. Name one log file.</source>
        <translation>%1 是目录。请指定一个日志文件。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; must be text.</source>
        <translation>“%1”必须是文本。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; must be a list of texts.</source>
        <translation>“%1”必须是文本列表。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be &quot;%2&quot;.</source>
        <translation>“%1”不能为“%2”。</translation>
    </message>
    <message>
        <source>Symptom</source>
        <translation>现象</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>解决办法</translation>
    </message>
    <message>
        <source>No phase</source>
        <translation>未指定阶段</translation>
    </message>
    <message>
        <source>This is not a case: it has no &quot;version&quot;.</source>
        <translation>这不是案例文件：缺少 &quot;version&quot;。</translation>
    </message>
    <message>
        <source>The case has version %1, and this npulens reads version %2.</source>
        <translation>该案例的版本为 %1，当前 npulens 只能读取版本 %2。</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>案例</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>保存时间</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层级</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Related patterns</source>
        <translation>相关规则</translation>
    </message>
    <message>
        <source>Log line</source>
        <translation>日志行</translation>
    </message>
    <message>
        <source>Graph-mode cases</source>
        <translation>图模式案例</translation>
    </message>
    <message>
        <source>%1 case</source>
        <translation>%1 个案例</translation>
    </message>
    <message>
        <source>%1 cases</source>
        <translation>%1 个案例</translation>
    </message>
    <message>
        <source>There is no case &quot;%1&quot;.</source>
        <translation>案例“%1”不存在。</translation>
    </message>
    <message>
        <source>per replay</source>
        <translation>（每次重放）</translation>
    </message>
    <message>
        <source>per step</source>
        <translation>（每个 step）</translation>
    </message>
    <message>
        <source>per profile</source>
        <translation>（每份 profile）</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Idle device</source>
        <translation>设备空闲</translation>
    </message>
    <message>
        <source>Outside operators</source>
        <translation>算子之外</translation>
    </message>
    <message>
        <source>All the rest</source>
        <translation>其余全部</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>变快</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>inconclusive</source>
        <translation>无法判定</translation>
    </message>
    <message>
        <source>too few samples</source>
        <translation>样本过少</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>Graph %1</source>
        <translation>图 %1</translation>
    </message>
    <message>
        <source>Graph %1 → %2</source>
        <translation>图 %1 → %2</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>A pair is two graph names with a colon between them, such as 49:48.</source>
        <translation>配对的写法是用冒号连接两个图名，如 49:48。</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>chip</source>
        <translation>芯片</translation>
    </message>
    <message>
        <source>world size</source>
        <translation>world size</translation>
    </message>
    <message>
        <source>profiler level</source>
        <translation>profiler 级别</translation>
    </message>
    <message>
        <source>stack recording</source>
        <translation>调用栈采集</translation>
    </message>
    <message>
        <source>replay measure</source>
        <translation>重放计时口径</translation>
    </message>
    <message>
        <source>%1 version</source>
        <translation>%1 版本</translation>
    </message>
    <message>
        <source>graph mode</source>
        <translation>图模式</translation>
    </message>
    <message>
        <source>not in this data</source>
        <translation>数据中没有</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Start-up, until ready</source>
        <translation>启动至就绪</translation>
    </message>
    <message>
        <source>Memory peak, allocated</source>
        <translation>已分配内存峰值</translation>
    </message>
    <message>
        <source>Memory peak, reserved</source>
        <translation>已预留内存峰值</translation>
    </message>
    <message>
        <source>Error lines</source>
        <translation>错误行数</translation>
    </message>
    <message>
        <source>Warning lines</source>
        <translation>警告行数</translation>
    </message>
    <message>
        <source>All lines</source>
        <translation>总行数</translation>
    </message>
    <message>
        <source>The baseline has no replays of a graph named %1.</source>
        <translation>基线中没有图 %1 的重放。</translation>
    </message>
    <message>
        <source>The candidate has no replays of a graph named %1.</source>
        <translation>候选中没有图 %1 的重放。</translation>
    </message>
    <message>
        <source>It has no replays at all.</source>
        <translation>其中没有任何重放。</translation>
    </message>
    <message>
        <source>Its graphs are: %1.</source>
        <translation>其中的图有：%1。</translation>
    </message>
    <message>
        <source>Graph %1 and graph %2 were timed by different measures, which cannot be compared.</source>
        <translation>图 %1 与图 %2 的计时口径不同，无法对比。</translation>
    </message>
    <message>
        <source>%1 new %2 kernel</source>
        <translation>新增的 %1 个 %2 kernel</translation>
    </message>
    <message>
        <source>%1 new %2 kernels</source>
        <translation>新增的 %1 个 %2 kernel</translation>
    </message>
    <message>
        <source>%1 %2 kernel fewer</source>
        <translation>减少的 %1 个 %2 kernel</translation>
    </message>
    <message>
        <source>%1 %2 kernels fewer</source>
        <translation>减少的 %1 个 %2 kernel</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>idle time on the device</source>
        <translation>设备空闲时间</translation>
    </message>
    <message>
        <source>time outside operators</source>
        <translation>算子之外的时间</translation>
    </message>
    <message>
        <source>the largest part is %1 (%2)</source>
        <translation>占比最大的是：%1（%2）</translation>
    </message>
    <message>
        <source>all of it is %1</source>
        <translation>全部来自：%1</translation>
    </message>
    <message>
        <source>%1 of it is %2</source>
        <translation>其中 %1 来自：%2</translation>
    </message>
    <message>
        <source>A step</source>
        <translation>单个 step</translation>
    </message>
    <message>
        <source>A step on %1</source>
        <translation>%1 上的单个 step</translation>
    </message>
    <message>
        <source>%1 is %2 slower at %3 (%4)</source>
        <translation>%1 的 %3 慢了 %2（%4）</translation>
    </message>
    <message>
        <source>%1 is %2 faster at %3 (%4)</source>
        <translation>%1 的 %3 快了 %2（%4）</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3, over %4 and %5 steps.</source>
        <translation>%1 从 %2 变为 %3，两侧分别有 %4 和 %5 个 step。</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3, over %4 and %5 replays (%6).</source>
        <translation>%1 从 %2 变为 %3，两侧分别有 %4 和 %5 次重放（%6）。</translation>
    </message>
    <message>
        <source>A verdict needs at least %1 on each side.</source>
        <translation>每侧至少需要 %1 个样本才能下结论。</translation>
    </message>
    <message>
        <source>The %1 interval of the change is %2.</source>
        <translation>变化量的 %1 置信区间为 %2。</translation>
    </message>
    <message>
        <source>Of %1 pairs: %2.</source>
        <translation>共 %1 对：%2。</translation>
    </message>
    <message>
        <source>logs</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>profiles</source>
        <translation>profile</translation>
    </message>
    <message>
        <source>graph files</source>
        <translation>图文件</translation>
    </message>
    <message>
        <source>device reports</source>
        <translation>设备报告</translation>
    </message>
    <message>
        <source>A graph changed: %1</source>
        <translation>图有变化：%1</translation>
    </message>
    <message>
        <source>The graphs have the same structure</source>
        <translation>图的结构相同</translation>
    </message>
    <message>
        <source>All %1 pairs of graphs have the same structure</source>
        <translation>全部 %1 对图的结构都相同</translation>
    </message>
    <message>
        <source>Start-up went from %1 to %2 (%3)</source>
        <translation>启动耗时从 %1 变为 %2（%3）</translation>
    </message>
    <message>
        <source>Only the logs can be compared</source>
        <translation>只能对比日志</translation>
    </message>
    <message>
        <source>Only operator times can be compared</source>
        <translation>只能对比算子耗时</translation>
    </message>
    <message>
        <source>These runs have nothing in common to compare</source>
        <translation>两次运行没有可对比的内容</translation>
    </message>
    <message>
        <source>Speed cannot be judged: the baseline has %1, the candidate has %2, and they have no replays or steps to pair.</source>
        <translation>无法判断快慢：基线有%1，候选有%2，两者没有可配对的重放或 step。</translation>
    </message>
    <message>
        <source>Speed cannot be judged: no graph or rank has a partner in the other run, and there are no steps to pair.</source>
        <translation>无法判断快慢：没有任何图或 rank 能与另一次运行配对，也没有可配对的 step。</translation>
    </message>
    <message>
        <source>The runs differ in %1: %2 against %3.</source>
        <translation>两次运行的差异（%1）：一侧为 %2，另一侧为 %3。</translation>
    </message>
    <message>
        <source>The graphs run the same kernels on different shapes.</source>
        <translation>两张图运行的 kernel 相同，但形状不同。</translation>
    </message>
    <message>
        <source>The logs give only the time between launches, which also follows the load.</source>
        <translation>日志只能给出下发间隔，而它也会随负载变化。</translation>
    </message>
    <message>
        <source>The runs have no operator in common, so they may not do the same work.</source>
        <translation>两次运行没有共同的算子，执行的可能不是同一项工作。</translation>
    </message>
    <message>
        <source>A step in graph mode takes %1 times as long as the eager step, where it should take less.</source>
        <translation>图模式下单个 step 的耗时是 eager 模式的 %1 倍，而它本应更快。</translation>
    </message>
    <message>
        <source>%1, %2 and %3 more</source>
        <translation>%1、%2 及另外 %3 项</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>%1 is unchanged: %2 at P50, within the threshold of %3</source>
        <translation>%1 持平：P50 变化 %2，未超过阈值 %3</translation>
    </message>
    <message>
        <source>%1 is inconclusive: %2 at P50 cannot be told from noise</source>
        <translation>%1 无法判定：P50 变化 %2，无法与噪声区分</translation>
    </message>
    <message>
        <source>%1 is inconclusive: %2 at P50, from too few samples</source>
        <translation>%1 无法判定：P50 变化 %2，但样本过少</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>Only the candidate failed. %1</source>
        <translation>只有候选失败。%1</translation>
    </message>
    <message>
        <source>The baseline&apos;s failure is not in the candidate: %1</source>
        <translation>基线的故障在候选中未再出现：%1</translation>
    </message>
    <message>
        <source>The runs differ in %1. %2</source>
        <translation>两次运行存在差异：%1。%2</translation>
    </message>
    <message>
        <source>So the change cannot be put down to the code or its graphs alone.</source>
        <translation>因此不能把变化完全归因于代码或图。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>Graph %1: P50 %2, P99 %3 over %4 (%5).</source>
        <translation>图 %1：P50 %2，P99 %3，共 %4（%5）。</translation>
    </message>
    <message>
        <source>%1 replay</source>
        <translation>%1 次重放</translation>
    </message>
    <message>
        <source>%1 replays</source>
        <translation>%1 次重放</translation>
    </message>
    <message>
        <source>Ready after %1. Replay times are not in this data.</source>
        <translation>启动 %1 后就绪。数据中没有重放耗时。</translation>
    </message>
    <message>
        <source>%1 log line</source>
        <translation>%1 行日志</translation>
    </message>
    <message>
        <source>%1 log lines</source>
        <translation>%1 行日志</translation>
    </message>
    <message>
        <source>%1 profile</source>
        <translation>%1 份 profile</translation>
    </message>
    <message>
        <source>%1 profiles</source>
        <translation>%1 份 profile</translation>
    </message>
    <message>
        <source>%1 graph</source>
        <translation>%1 张图</translation>
    </message>
    <message>
        <source>%1 graphs</source>
        <translation>%1 张图</translation>
    </message>
    <message>
        <source>Checked: %1. Replay times are not in this data.</source>
        <translation>已检查：%1。数据中没有重放耗时。</translation>
    </message>
    <message>
        <source>No failure, but worth a look: %1</source>
        <translation>没有故障，但值得关注：%1</translation>
    </message>
    <message>
        <source>No failure found</source>
        <translation>未发现故障</translation>
    </message>
    <message>
        <source>%1 lesser findings past the limit are left out.</source>
        <translation>另有 %1 条次要诊断项超出上限，已省略。</translation>
    </message>
    <message>
        <source>first cause</source>
        <translation>首因</translation>
    </message>
    <message>
        <source>consequence</source>
        <translation>连带错误</translation>
    </message>
    <message>
        <source>observation</source>
        <translation>观察</translation>
    </message>
    <message>
        <source>old error</source>
        <translation>旧错误</translation>
    </message>
    <message>
        <source>In %1 graphs. The first is %2: %3</source>
        <translation>出现在 %1 张图中。第一张是 %2：%3</translation>
    </message>
    <message>
        <source>pid %1</source>
        <translation>pid %1</translation>
    </message>
    <message>
        <source>The graphs of this process hold %1 streams, and its device is documented to have %2.</source>
        <translation>该进程的图共占用 %1 条流，而文档给出的设备上限为 %2 条。</translation>
    </message>
    <message>
        <source>%1 stream in %2</source>
        <translation>%2 中的 %1 条流</translation>
    </message>
    <message>
        <source>%1 streams in %2</source>
        <translation>%2 中的 %1 条流</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>%1 nodes in %2</source>
        <translation>%2 中的 %1 个节点</translation>
    </message>
    <message>
        <source>The file is incomplete, which probably explains it.</source>
        <translation>文件不完整，多半是这个原因。</translation>
    </message>
    <message>
        <source>%1 cycle, in which every node waits for another: %2.</source>
        <translation>有 %1 个环，环上的节点互相等待：%2。</translation>
    </message>
    <message>
        <source>%1 cycles, in which every node waits for another. The first: %2.</source>
        <translation>有 %1 个环，环上的节点互相等待。第一个：%2。</translation>
    </message>
    <message>
        <source>The graph in %1 cannot run: it has a cycle</source>
        <translation>%1 中的图无法运行：存在环</translation>
    </message>
    <message>
        <source>Replay of %1 will hang: its streams wait for each other</source>
        <translation>%1 重放时会卡住：各条流互相等待</translation>
    </message>
    <message>
        <source>The vector-core deadlock cannot be checked. %1</source>
        <translation>无法检查 vector 核死锁。%1</translation>
    </message>
    <message>
        <source>The dump states no launch modes; CANN writes them from 9.0 on.</source>
        <translation>dump 中没有下发模式；CANN 9.0 起才会写入。</translation>
    </message>
    <message>
        <source>Too many streams have communication kernels.</source>
        <translation>含通信 kernel 的流过多。</translation>
    </message>
    <message>
        <source>The file lacks part of the order between its streams.</source>
        <translation>文件缺少部分流间的顺序关系。</translation>
    </message>
    <message>
        <source>%1 pair of communication kernels can run at once and lacks the cores for it.</source>
        <translation>有 %1 对通信 kernel 可能同时运行，但核数不够。</translation>
    </message>
    <message>
        <source>%1 pairs of communication kernels can run at once and lack the cores for it.</source>
        <translation>有 %1 对通信 kernel 可能同时运行，但核数不够。</translation>
    </message>
    <message>
        <source>%1 and %2 need %3 vector cores; the device is taken to have %4.</source>
        <translation>%1 和 %2 共需 %3 个 vector 核；设备按 %4 个计。</translation>
    </message>
    <message>
        <source>Replay of %1 can hang: two kernels need %2 of %3 vector cores</source>
        <translation>%1 重放时可能卡住：两个 kernel 需要 %2 个 vector 核，而设备只有 %3 个</translation>
    </message>
    <message>
        <source>%1 and %2: %3 cores</source>
        <translation>%1 和 %2：%3 个核</translation>
    </message>
    <message>
        <source>%1 wait has no signal in the graph: %2.</source>
        <translation>有 %1 个等待在图中没有对应的信号：%2。</translation>
    </message>
    <message>
        <source>%1 waits have no signal in the graph: %2.</source>
        <translation>有 %1 个等待在图中没有对应的信号：%2。</translation>
    </message>
    <message>
        <source>%1 wait fits several signals, so it has no edge: %2.</source>
        <translation>有 %1 个等待可对应多个信号，因此未连边：%2。</translation>
    </message>
    <message>
        <source>%1 waits fit several signals, so they have no edges: %2.</source>
        <translation>有 %1 个等待可对应多个信号，因此未连边：%2。</translation>
    </message>
    <message>
        <source>%1 stream is never joined to the main stream. It ends with %2.</source>
        <translation>有 %1 条流始终未汇合到主流，止于 %2。</translation>
    </message>
    <message>
        <source>%1 streams are never joined to the main stream. They end with %2.</source>
        <translation>有 %1 条流始终未汇合到主流，止于 %2。</translation>
    </message>
    <message>
        <source>The graph has %1 streams, and one replay can bind %2.</source>
        <translation>该图有 %1 条流，而一次重放最多绑定 %2 条。</translation>
    </message>
    <message>
        <source>%1 node has no edge: %2.</source>
        <translation>有 %1 个节点没有任何边：%2。</translation>
    </message>
    <message>
        <source>%1 nodes have no edge: %2.</source>
        <translation>有 %1 个节点没有任何边：%2。</translation>
    </message>
    <message>
        <source>%1 nodes lead nowhere: %2.</source>
        <translation>有 %1 个节点没有后继：%2。</translation>
    </message>
    <message>
        <source>%1 node has the id of an earlier one, which gets the edges: %2.</source>
        <translation>有 %1 个节点与先前的节点 id 相同，边归先前的节点：%2。</translation>
    </message>
    <message>
        <source>%1 nodes have the ids of earlier ones, which get the edges: %2.</source>
        <translation>有 %1 个节点与先前的节点 id 相同，边归先前的节点：%2。</translation>
    </message>
    <message>
        <source>%1 edge names a node that is not there, and is left out: %2.</source>
        <translation>有 %1 条边引用了不存在的节点，已忽略：%2。</translation>
    </message>
    <message>
        <source>%1 edges name nodes that are not there, and are left out: %2.</source>
        <translation>有 %1 条边引用了不存在的节点，已忽略：%2。</translation>
    </message>
    <message>
        <source>The longest path has %1 nodes, which must run one after the other.</source>
        <translation>最长路径上有 %1 个节点，只能依次执行。</translation>
    </message>
    <message>
        <source>Part of the file is missing or damaged; its whole nodes were kept.</source>
        <translation>文件有部分缺失或损坏；完整的节点已保留。</translation>
    </message>
    <message>
        <source>Task ids skip in %1 stream (%2), so the file was trimmed or filtered.</source>
        <translation>有 %1 条流的任务 id 不连续（%2），说明文件被裁剪或过滤过。</translation>
    </message>
    <message>
        <source>Task ids skip in %1 streams (%2), so the file was trimmed or filtered.</source>
        <translation>有 %1 条流的任务 id 不连续（%2），说明文件被裁剪或过滤过。</translation>
    </message>
    <message>
        <source>The graph has %1 nodes.</source>
        <translation>该图有 %1 个节点。</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1失败：%2</translation>
    </message>
    <message>
        <source>Noticed in %1 (%2).</source>
        <translation>发现于 %1（%2）。</translation>
    </message>
    <message>
        <source>Raised in %1 (%2).</source>
        <translation>抛出于 %1（%2）。</translation>
    </message>
    <message>
        <source>First cause at %1.</source>
        <translation>首因发生于 %1。</translation>
    </message>
    <message>
        <source>First cause at %1 in graph %2.</source>
        <translation>首因发生于 %1，位于图 %2。</translation>
    </message>
    <message>
        <source>First cause at %1 in graph %2, after %3.</source>
        <translation>首因发生于 %1，位于图 %2，此前已有 %3。</translation>
    </message>
    <message>
        <source>%1 launch</source>
        <translation>%1 次下发</translation>
    </message>
    <message>
        <source>%1 launches</source>
        <translation>%1 次下发</translation>
    </message>
    <message>
        <source>The log shows no warm-up before this first capture.</source>
        <translation>日志显示首次捕获之前没有预热。</translation>
    </message>
    <message>
        <source>A graph had been evicted from the cache before.</source>
        <translation>此前曾有图被逐出缓存。</translation>
    </message>
    <message>
        <source>The crash came right after the allocator&apos;s cache was emptied.</source>
        <translation>崩溃紧跟在清空分配器缓存之后。</translation>
    </message>
    <message>
        <source>Replay hangs: the workers stopped answering</source>
        <translation>重放卡住：worker 不再响应</translation>
    </message>
    <message>
        <source>From %1 the engine waited for its workers, with no device error.</source>
        <translation>从 %1 起引擎一直在等待 worker，没有设备错误。</translation>
    </message>
    <message>
        <source>The engine waited for its workers, with no device error.</source>
        <translation>引擎一直在等待 worker，没有设备错误。</translation>
    </message>
    <message>
        <source>The log cannot tell which rank is stuck or on what: that takes the stacks and plog of every rank.</source>
        <translation>仅凭日志无法判断哪个 rank 卡在何处：需要每个 rank 的调用栈和 plog。</translation>
    </message>
    <message>
        <source>A capture never finished</source>
        <translation>有一次捕获始终未结束</translation>
    </message>
    <message>
        <source>The log ends in the middle of a capture, with no error</source>
        <translation>日志在捕获中途结束，没有报错</translation>
    </message>
    <message>
        <source>The log ends in the middle of a compile, with no error</source>
        <translation>日志在编译中途结束，没有报错</translation>
    </message>
    <message>
        <source>It got as far as %1.</source>
        <translation>进度停在 %1。</translation>
    </message>
    <message>
        <source>The engine kept waiting for its workers. The log cannot tell a hang from slow work: take the stacks of every rank, twice.</source>
        <translation>引擎一直在等待 worker。仅凭日志分不清是卡住还是执行慢：请对每个 rank 抓取两次调用栈。</translation>
    </message>
    <message>
        <source>If the process still runs, take `py-spy dump --native --pid &lt;pid&gt;` on every rank. If it is gone, read the end of its plog, and look in `dmesg` for a kill.</source>
        <translation>若进程仍在运行，对每个 rank 执行 `py-spy dump --native --pid &lt;pid&gt;`。若已退出，查看其 plog 的末尾，并在 `dmesg` 中确认是否被杀。</translation>
    </message>
    <message>
        <source>Compile hangs: the workers stopped answering</source>
        <translation>编译卡住：worker 不再响应</translation>
    </message>
    <message>
        <source>its traceback is cut off</source>
        <translation>其 traceback 被截断</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>The log ends with the engine waiting for its workers, and shows no graph before that.</source>
        <translation>日志结束时引擎仍在等待 worker，且此前没有出现过图。</translation>
    </message>
    <message>
        <source>This process only waited; its log cannot tell what held up the other side.</source>
        <translation>该进程只是在等待；从它的日志看不出对端为何卡住。</translation>
    </message>
    <message>
        <source>Rule out another cause with the same words: %1.</source>
        <translation>请排除报错文字相同的另一种原因：%1。</translation>
    </message>
    <message>
        <source>%1 process</source>
        <translation>%1 个进程</translation>
    </message>
    <message>
        <source>%1 processes</source>
        <translation>%1 个进程</translation>
    </message>
    <message>
        <source>It came after the first cause, and most likely from it. Mend that one first.</source>
        <translation>它出现在首因之后，多半由首因引起。请先解决首因。</translation>
    </message>
    <message>
        <source>%1 consequence</source>
        <translation>%1 条连带错误</translation>
    </message>
    <message>
        <source>%1 consequences</source>
        <translation>%1 条连带错误</translation>
    </message>
    <message>
        <source>%1 later error only reports that the job is going down.</source>
        <translation>其后的 %1 条错误只是在报告作业即将退出。</translation>
    </message>
    <message>
        <source>%1 later errors only report that the job is going down.</source>
        <translation>其后的 %1 条错误只是在报告作业即将退出。</translation>
    </message>
    <message>
        <source>The job got past this before it failed. It is not the cause, even where the final error prints it first.</source>
        <translation>作业在失败之前已越过此错误。即使最终的报错把它打印在最前面，它也不是起因。</translation>
    </message>
    <message>
        <source>%1 later error follows from it.</source>
        <translation>其后的 %1 条错误由它引起。</translation>
    </message>
    <message>
        <source>%1 later errors follow from it.</source>
        <translation>其后的 %1 条错误由它引起。</translation>
    </message>
    <message>
        <source>An older %1 is unrelated.</source>
        <translation>更早的 %1 与此无关。</translation>
    </message>
    <message>
        <source>%1 error was logged, and nothing shows that it stopped the job.</source>
        <translation>日志中有 %1 条错误，没有迹象表明它导致作业停止。</translation>
    </message>
    <message>
        <source>%1 errors were logged, and nothing shows that they stopped the job.</source>
        <translation>日志中有 %1 条错误，没有迹象表明它们导致作业停止。</translation>
    </message>
    <message>
        <source>%1 error came while the job was stopping.</source>
        <translation>有 %1 条错误出现在作业退出的过程中。</translation>
    </message>
    <message>
        <source>%1 errors came while the job was stopping.</source>
        <translation>有 %1 条错误出现在作业退出的过程中。</translation>
    </message>
    <message>
        <source>“%1”</source>
        <translation>“%1”</translation>
    </message>
    <message>
        <source>The log says: %1</source>
        <translation>日志原文：%1</translation>
    </message>
    <message>
        <source>%1 in %2, most of all %3 (%4).</source>
        <translation>%2共发生 %1，最多的是 %3（%4）。</translation>
    </message>
    <message>
        <source>%1 recompile</source>
        <translation>%1 次重编译</translation>
    </message>
    <message>
        <source>%1 recompiles</source>
        <translation>%1 次重编译</translation>
    </message>
    <message>
        <source>%1 function</source>
        <translation>%1 个函数</translation>
    </message>
    <message>
        <source>%1 functions</source>
        <translation>%1 个函数</translation>
    </message>
    <message>
        <source>The guard that failed: %1</source>
        <translation>失败的 guard：%1</translation>
    </message>
    <message>
        <source>The slowest capture of one graph took %1; the threshold is %2 s.</source>
        <translation>单张图的捕获最长耗时 %1；阈值为 %2 s。</translation>
    </message>
    <message>
        <source>The slowest compile took %1; the threshold is %2 s.</source>
        <translation>最慢的一次编译耗时 %1；阈值为 %2 s。</translation>
    </message>
    <message>
        <source>%1 passed between the end of a capture and the compile that follows it.</source>
        <translation>从捕获结束到随后的编译，间隔了 %1。</translation>
    </message>
    <message>
        <source>%1 compile repeats an earlier one for the same key.</source>
        <translation>有 %1 次编译与先前同一 key 的编译重复。</translation>
    </message>
    <message>
        <source>%1 compiles repeat an earlier one for the same key.</source>
        <translation>有 %1 次编译与先前同一 key 的编译重复。</translation>
    </message>
    <message>
        <source>%1 site</source>
        <translation>%1 处</translation>
    </message>
    <message>
        <source>%1 sites</source>
        <translation>%1 处</translation>
    </message>
    <message>
        <source>Dynamo split the graph at %1, starting with %2.</source>
        <translation>Dynamo 在 %1发生断图，第一处是 %2。</translation>
    </message>
    <message>
        <source>%1 allocation was logged inside a capture.</source>
        <translation>捕获期间记录到 %1 次内存分配。</translation>
    </message>
    <message>
        <source>%1 allocations were logged inside a capture.</source>
        <translation>捕获期间记录到 %1 次内存分配。</translation>
    </message>
    <message>
        <source>%1 replay is of a graph that had been reset.</source>
        <translation>有 %1 次重放使用了已被 reset 的图。</translation>
    </message>
    <message>
        <source>%1 replays are of a graph that had been reset.</source>
        <translation>有 %1 次重放使用了已被 reset 的图。</translation>
    </message>
    <message>
        <source>%1 launch began while another thread was launching the same graph.</source>
        <translation>有 %1 次下发开始时，另一线程正在下发同一张图。</translation>
    </message>
    <message>
        <source>%1 launches began while another thread was launching the same graph.</source>
        <translation>有 %1 次下发开始时，另一线程正在下发同一张图。</translation>
    </message>
    <message>
        <source>%1 capture began and has no end. It failed, or its last line was dropped.</source>
        <translation>有 %1 次捕获只有开始，没有结束：要么失败了，要么最后一行日志丢失。</translation>
    </message>
    <message>
        <source>%1 captures began and have no end. They failed, or their last lines were dropped.</source>
        <translation>有 %1 次捕获只有开始，没有结束：要么失败了，要么最后一行日志丢失。</translation>
    </message>
    <message>
        <source>Graphs were captured, but the %1 decode batch in the log ran without one.</source>
        <translation>图已捕获，但日志中仅有的 %1 个 decode batch 没有走图。</translation>
    </message>
    <message>
        <source>Graphs were captured, but all %1 decode batches in the log ran without one.</source>
        <translation>图已捕获，但日志中的 %1 个 decode batch 全都没有走图。</translation>
    </message>
    <message>
        <source>%1 after line %2</source>
        <translation>第 %2 行之后 %1</translation>
    </message>
    <message>
        <source>Nothing was logged for %1 after line %2, outside every known phase. The whole start-up took %3.</source>
        <translation>第 %2 行之后有 %1 没有任何日志，且不属于任何已知阶段。整个启动耗时 %3。</translation>
    </message>
    <message>
        <source>%1 of silence after this line</source>
        <translation>此行之后 %1 无输出</translation>
    </message>
    <message>
        <source>NPU %1</source>
        <translation>NPU %1</translation>
    </message>
    <message>
        <source>npu-smi gives the health of NPU %1 as %2.</source>
        <translation>npu-smi 显示 NPU %1 的健康状态为 %2。</translation>
    </message>
    <message>
        <source>Failed allocation of %1</source>
        <translation>分配 %1 失败</translation>
    </message>
    <message>
        <source>An allocation of %1 failed although %2 was reserved and unused (%3 reserved, %4 allocated).</source>
        <translation>分配 %1 失败，但当时有 %2 已预留而未使用（已预留 %3，已分配 %4）。</translation>
    </message>
    <message>
        <source>That is only %1 of the pool, so the main problem is that memory is full.</source>
        <translation>这只占内存池的 %1，因此主要问题是内存已满。</translation>
    </message>
    <message>
        <source>An allocation of %1 failed after %2 allocations of under 1 MB, which may have split the pool.</source>
        <translation>分配 %1 失败；此前有 %2 次小于 1 MB 的分配，可能已把内存池切碎。</translation>
    </message>
    <message>
        <source>The least that is allocated rose steadily from %1 to %2 (+%3) over %4 steps or replays.</source>
        <translation>在 %4 个 step 或重放中，已分配内存的最低值从 %1 持续升至 %2（+%3）。</translation>
    </message>
    <message>
        <source>Floor from %1 to %2</source>
        <translation>最低值从 %1 升至 %2</translation>
    </message>
    <message>
        <source>Two streams peak at %1 and %2 on a device of %3. One stream cannot reuse the other&apos;s blocks.</source>
        <translation>两条流的峰值分别为 %1 和 %2，设备内存共 %3。一条流无法复用另一条流的内存块。</translation>
    </message>
    <message>
        <source>Stream peaks of %1 and %2</source>
        <translation>两条流的峰值：%1 和 %2</translation>
    </message>
    <message>
        <source>The allocator reserves %1 of the device&apos;s %2, while tensors fill at most %3 of it.</source>
        <translation>设备内存共 %2，分配器预留了 %1，而张量最多只用到其中的 %3。</translation>
    </message>
    <message>
        <source>%1 reserved, %2 allocated</source>
        <translation>已预留 %1，已分配 %2</translation>
    </message>
    <message>
        <source>Reserved memory peaks at %1, which is %2 of the device&apos;s %3.</source>
        <translation>已预留内存的峰值为 %1，占设备内存 %3 的 %2。</translation>
    </message>
    <message>
        <source>Allocated memory peaks at %1, which is %2 of the device&apos;s %3.</source>
        <translation>已分配内存的峰值为 %1，占设备内存 %3 的 %2。</translation>
    </message>
    <message>
        <source>Peak of %1</source>
        <translation>峰值 %1</translation>
    </message>
    <message>
        <source>This is on %1, the clearest of %2.</source>
        <translation>以上数据来自 %1，在 %2中最明显。</translation>
    </message>
    <message>
        <source>In the median step, the device waits for the host for %1 of %2 (%3; steps: %4).</source>
        <translation>按 step 的中位数计，设备在 %2 中有 %1 在等待主机（%3；共 %4 个 step）。</translation>
    </message>
    <message>
        <source>The device has no work for %1 of the profile&apos;s %2 (%3). In a server, that includes waiting for requests.</source>
        <translation>在 profile 的 %2 中，设备有 %1 无任务可做（%3）。对推理服务而言，其中包含等待请求的时间。</translation>
    </message>
    <message>
        <source>The device stood idle far longer than usual in %1 of %2 steps, which costs %3 (%4 of the time).</source>
        <translation>%2 个 step 中有 %1 个的设备空闲时间远超平常，共损失 %3（占总时间的 %4）。</translation>
    </message>
    <message>
        <source>Step %1, idle for %2</source>
        <translation>Step %1，空闲 %2</translation>
    </message>
    <message>
        <source>Idle for %1</source>
        <translation>空闲 %1</translation>
    </message>
    <message>
        <source>During its longest pause, of %1, the host was in “%2”.</source>
        <translation>最长的一次停顿为 %1，当时主机正在执行“%2”。</translation>
    </message>
    <message>
        <source>Most of the waiting is for graph updates.</source>
        <translation>大部分时间在等待图更新。</translation>
    </message>
    <message>
        <source>The profiler recorded call stacks, which slows the host.</source>
        <translation>profiler 采集了调用栈，这会拖慢主机。</translation>
    </message>
    <message>
        <source>The folder holds only the profiler&apos;s raw data. Where CANN is installed, run: %1</source>
        <translation>该目录中只有 profiler 的原始数据。请在装有 CANN 的机器上运行：%1</translation>
    </message>
    <message>
        <source>It holds no operators and no kernels. Usually torch.profiler.schedule was passed in place of torch_npu.profiler.schedule, or the job ran too few steps for its schedule.</source>
        <translation>其中没有任何算子和 kernel。通常是误用了 torch.profiler.schedule 而非 torch_npu.profiler.schedule，或作业运行的 step 数少于 schedule 的要求。</translation>
    </message>
    <message>
        <source>This schedule records from step %1, counted from 0.</source>
        <translation>该 schedule 从 step %1 开始记录（从 0 计）。</translation>
    </message>
    <message>
        <source>Its kernel table has no stream and task ids, so replays cannot be told apart. Add the profile&apos;s trace_view.json or task_time.csv.</source>
        <translation>其 kernel 表没有流 id 和任务 id，无法区分各次重放。请补充该 profile 的 trace_view.json 或 task_time.csv。</translation>
    </message>
    <message>
        <source>The profile has the steps %1, but its schedule (%2) records %3 in this cycle.</source>
        <translation>profile 中的 step 为 %1，但其 schedule（%2）在本周期应记录 %3。</translation>
    </message>
    <message>
        <source>They are only shifted, as they are under dynamic profiling.</source>
        <translation>两者只是整体偏移，动态采集时就是如此。</translation>
    </message>
    <message>
        <source>Its kernels do not explain that, so its host probably launches the work late.</source>
        <translation>它的 kernel 耗时解释不了这一点，多半是其主机下发较晚。</translation>
    </message>
    <message>
        <source>Its kernels run %1 longer than those of the others, most of all %2 (%3).</source>
        <translation>它的 kernel 比其他 rank 多耗时 %1，其中最多的是 %2（%3）。</translation>
    </message>
    <message>
        <source>Waiting: %1 and %2 more.</source>
        <translation>等待方：%1 及另外 %2 个。</translation>
    </message>
    <message>
        <source>Waiting: %1.</source>
        <translation>等待方：%1。</translation>
    </message>
    <message>
        <source>The others wait for %1 in %2 of %3 collectives. Each loses %4, or %5 of the profiled time.</source>
        <translation>在 %3 次集合通信中，其他 rank 有 %2 次在等待 %1。每个 rank 损失 %4，占采集时长的 %5。</translation>
    </message>
    <message>
        <source>The longest wait for %1</source>
        <translation>等待 %1 最久的一次</translation>
    </message>
    <message>
        <source>The longest wait of %1</source>
        <translation>%1 等得最久的一次</translation>
    </message>
    <message>
        <source>The other ranks wait for %1</source>
        <translation>其他 rank 在等待 %1</translation>
    </message>
    <message>
        <source>%1, usually %2</source>
        <translation>%1，通常为 %2</translation>
    </message>
    <message>
        <source>Replay #%1, %2</source>
        <translation>重放 #%1，%2</translation>
    </message>
    <message>
        <source>Graph %1 ran long in %2 of %3 replays, by %4 on average over the median of %5.</source>
        <translation>图 %1 的 %3 次重放中有 %2 次偏慢，平均比中位数 %5 多 %4。</translation>
    </message>
    <message>
        <source>Gaps in which no kernel ran make %1 of that.</source>
        <translation>其中 %1 是没有 kernel 运行的空隙。</translation>
    </message>
    <message>
        <source>%1 makes %2 of that.</source>
        <translation>%1 占其中的 %2。</translation>
    </message>
    <message>
        <source>%1 lasted %2 in place of %3.</source>
        <translation>%1 耗时 %2，而通常为 %3。</translation>
    </message>
    <message>
        <source>%1 makes replays slow</source>
        <translation>%1 拖慢了重放</translation>
    </message>
    <message>
        <source>The evidence has %1 more like it.</source>
        <translation>证据中还有 %1 处类似情况。</translation>
    </message>
    <message>
        <source>Measure: %1, over %2.</source>
        <translation>计时口径：%1，共 %2。</translation>
    </message>
    <message>
        <source>%1 replay of graph %2 took far longer than the rest.</source>
        <translation>图 %2 有 %1 次重放的耗时远超其余重放。</translation>
    </message>
    <message>
        <source>%1 replays of graph %2 took far longer than the rest.</source>
        <translation>图 %2 有 %1 次重放的耗时远超其余重放。</translation>
    </message>
    <message>
        <source>After warm-up, P99 is %1, which is %2 × the P50 of %3.</source>
        <translation>预热之后，P99 为 %1，是 P50（%3）的 %2 倍。</translation>
    </message>
    <message>
        <source>The first replay of graph %1 took %2, which is %3 × the median of the rest (%4). That is normal.</source>
        <translation>图 %1 的首次重放耗时 %2，是其余重放中位数（%4）的 %3 倍。这是正常现象。</translation>
    </message>
    <message>
        <source>The first %1 replays of graph %2 took about %3 each, and the rest %4.</source>
        <translation>图 %2 的前 %1 次重放每次约 %3，其余为 %4。</translation>
    </message>
    <message>
        <source>Without the first %1, P50 is %2 and P99 is %3.</source>
        <translation>去掉前 %1 次后，P50 为 %2，P99 为 %3。</translation>
    </message>
    <message>
        <source>The time between launches of graph %1 rose steadily from %2 to %3. It includes idle time, so a lighter load looks the same.</source>
        <translation>图 %1 的下发间隔从 %2 持续升至 %3。间隔包含空闲时间，因此负载变轻时也会如此。</translation>
    </message>
    <message>
        <source>Replays of graph %1 slowed steadily from %2 to %3, which adds %4.</source>
        <translation>图 %1 的重放耗时从 %2 持续升至 %3，增加了 %4。</translation>
    </message>
    <message>
        <source>%1 of the extra time is spent idle between tasks.</source>
        <translation>多出的时间中有 %1 是任务之间的空闲。</translation>
    </message>
    <message>
        <source>%1 of the extra time is in %2.</source>
        <translation>多出的时间中有 %1 耗在 %2 上。</translation>
    </message>
    <message>
        <source>graph %1</source>
        <translation>图 %1</translation>
    </message>
    <message>
        <source>This is on %1, the clearest of %2 cases (%3).</source>
        <translation>以上数据来自 %1，在 %2 例中最明显（%3）。</translation>
    </message>
    <message>
        <source>The graph is cut short at line %1.</source>
        <translation>图在第 %1 行被截断。</translation>
    </message>
    <message>
        <source>%1 call has lost its caller, and is shown at the top level.</source>
        <translation>有 %1 个调用找不到调用方，已显示在顶层。</translation>
    </message>
    <message>
        <source>%1 calls have lost their callers, and are shown at the top level.</source>
        <translation>有 %1 个调用找不到调用方，已显示在顶层。</translation>
    </message>
    <message>
        <source>%1 node added</source>
        <translation>新增 %1 个节点</translation>
    </message>
    <message>
        <source>%1 nodes added</source>
        <translation>新增 %1 个节点</translation>
    </message>
    <message>
        <source>%1 node removed</source>
        <translation>移除 %1 个节点</translation>
    </message>
    <message>
        <source>%1 nodes removed</source>
        <translation>移除 %1 个节点</translation>
    </message>
    <message>
        <source>%1 kernel variant changed</source>
        <translation>%1 个 kernel 变体有变化</translation>
    </message>
    <message>
        <source>%1 kernel variants changed</source>
        <translation>%1 个 kernel 变体有变化</translation>
    </message>
    <message>
        <source>%1 node reordered</source>
        <translation>%1 个节点顺序有变化</translation>
    </message>
    <message>
        <source>%1 nodes reordered</source>
        <translation>%1 个节点顺序有变化</translation>
    </message>
    <message>
        <source>The same work in the same order</source>
        <translation>任务相同，顺序相同</translation>
    </message>
    <message>
        <source>ACL graph dump</source>
        <translation>ACL 图 dump</translation>
    </message>
    <message>
        <source>Node-link graph</source>
        <translation>Node-link 图</translation>
    </message>
    <message>
        <source>Execution trace</source>
        <translation>执行跟踪</translation>
    </message>
    <message>
        <source>CUDA graph</source>
        <translation>CUDA 图</translation>
    </message>
    <message>
        <source>Observed in a replay</source>
        <translation>由重放观测得到</translation>
    </message>
    <message>
        <source>has a cycle</source>
        <translation>存在环</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>CANN form</source>
        <translation>CANN 格式</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>Model id</source>
        <translation>模型 id</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边</translation>
    </message>
    <message>
        <source>Density</source>
        <translation>密度</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Update gates</source>
        <translation>更新门控</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Resource files</source>
        <translation>资源文件</translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation>矩阵</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Normalisation</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>激活</translation>
    </message>
    <message>
        <source>Data movement</source>
        <translation>数据搬运</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Control</source>
        <translation>控制</translation>
    </message>
    <message>
        <source>%1 of %2 kernels joined by stream and task.</source>
        <translation>%2 个 kernel 中有 %1 个已按流和任务关联。</translation>
    </message>
    <message>
        <source>%1 of %2 kernels joined by their order, since the profile has other ids.</source>
        <translation>profile 中的 id 不同，%2 个 kernel 中有 %1 个已按顺序关联。</translation>
    </message>
    <message>
        <source>%1 of %2 operators joined by record function id.</source>
        <translation>%2 个算子中有 %1 个已按 record function id 关联。</translation>
    </message>
    <message>
        <source>%1 of %2 operators joined by step, name and order.</source>
        <translation>%2 个算子中有 %1 个已按 step、名称和顺序关联。</translation>
    </message>
    <message>
        <source>%1 of %2 kernels timed.</source>
        <translation>%2 个 kernel 中有 %1 个有耗时数据。</translation>
    </message>
    <message>
        <source>Host time of each call.</source>
        <translation>每次调用的主机耗时。</translation>
    </message>
    <message>
        <source>Device time of %1 run.</source>
        <translation>%1 次执行的设备耗时。</translation>
    </message>
    <message>
        <source>Device time, P50 of %1 runs.</source>
        <translation>设备耗时，取 %1 次执行的 P50。</translation>
    </message>
    <message>
        <source>It lists nodes but no edges, so it is not taken for a graph.</source>
        <translation>其中只有节点，没有边，因此不视为图。</translation>
    </message>
    <message>
        <source>It is derived from %1, which is read instead.</source>
        <translation>它由 %1 派生而来，已改为读取后者。</translation>
    </message>
    <message>
        <source>It holds no whole operator.</source>
        <translation>其中没有完整的算子。</translation>
    </message>
    <message>
        <source>It holds no whole node.</source>
        <translation>其中没有完整的节点。</translation>
    </message>
    <message>
        <source>There is not enough memory to read this graph.</source>
        <translation>内存不足，无法读取该图。</translation>
    </message>
    <message>
        <source>npu-smi lists no device.</source>
        <translation>npu-smi 未列出任何设备。</translation>
    </message>
    <message>
        <source>%1 is not set.</source>
        <translation>未设置 %1。</translation>
    </message>
    <message>
        <source>ASCEND_HOME_PATH names no folder, and CANN is not in a default place.</source>
        <translation>ASCEND_HOME_PATH 未指向任何目录，默认位置也没有 CANN。</translation>
    </message>
    <message>
        <source>Install the CANN toolkit, and source its set_env.sh.</source>
        <translation>安装 CANN toolkit，并 source 其 set_env.sh。</translation>
    </message>
    <message>
        <source>CANN is in %1, but this shell is not set up for it.</source>
        <translation>CANN 位于 %1，但当前 shell 未配置其环境。</translation>
    </message>
    <message>
        <source>Source its set_env.sh.</source>
        <translation>source 其 set_env.sh。</translation>
    </message>
    <message>
        <source>Run `source %1`.</source>
        <translation>运行 `source %1`。</translation>
    </message>
    <message>
        <source>No ascend_toolkit_install.info in %1 states a version.</source>
        <translation>%1 中没有写明版本的 ascend_toolkit_install.info。</translation>
    </message>
    <message>
        <source>Check that ASCEND_HOME_PATH names a complete install of the toolkit.</source>
        <translation>确认 ASCEND_HOME_PATH 指向完整安装的 toolkit。</translation>
    </message>
    <message>
        <source>%1 × %2, driver %3</source>
        <translation>%1 × %2，驱动 %3</translation>
    </message>
    <message>
        <source>The driver or a device hangs. Read the end of `dmesg`.</source>
        <translation>驱动或某个设备卡住了。请查看 `dmesg` 的末尾。</translation>
    </message>
    <message>
        <source>The driver is there. Add npu-smi&apos;s folder to the PATH; in a container, mount /usr/local/bin/npu-smi.</source>
        <translation>驱动已安装。请把 npu-smi 所在目录加入 PATH；在容器中则挂载 /usr/local/bin/npu-smi。</translation>
    </message>
    <message>
        <source>Install the Ascend driver. In a container, pass in the /dev/davinci* devices and mount /usr/local/Ascend/driver and npu-smi.</source>
        <translation>安装昇腾驱动。在容器中，需映射 /dev/davinci* 设备，并挂载 /usr/local/Ascend/driver 和 npu-smi。</translation>
    </message>
    <message>
        <source>NPU %1 chip %2</source>
        <translation>NPU %1 芯片 %2</translation>
    </message>
    <message>
        <source>Device health</source>
        <translation>设备健康状态</translation>
    </message>
    <message>
        <source>Every chip reports OK.</source>
        <translation>所有芯片均为 OK。</translation>
    </message>
    <message>
        <source>Choose other chips with ASCEND_RT_VISIBLE_DEVICES, and give the bundle of `npulens collect` to whoever looks after this machine.</source>
        <translation>用 ASCEND_RT_VISIBLE_DEVICES 改用其他芯片，并把 `npulens collect` 生成的诊断包交给这台机器的运维人员。</translation>
    </message>
    <message>
        <source>%1: %2 of %3 in use</source>
        <translation>%1：已用 %2，共 %3</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>设备内存</translation>
    </message>
    <message>
        <source>npu-smi states no memory size.</source>
        <translation>npu-smi 未给出内存大小。</translation>
    </message>
    <message>
        <source>Run `npu-smi info -t usages -i 0`.</source>
        <translation>运行 `npu-smi info -t usages -i 0`。</translation>
    </message>
    <message>
        <source>At least %1 free on each chip.</source>
        <translation>每个芯片至少有 %1 空闲。</translation>
    </message>
    <message>
        <source>Unless that is your running job, stop it or choose other chips: graphs need room for their pools.</source>
        <translation>若占用者不是你正在运行的作业，请停止它或改用其他芯片：图的内存池需要空间。</translation>
    </message>
    <message>
        <source>Activate the job&apos;s Python environment.</source>
        <translation>激活作业的 Python 环境。</translation>
    </message>
    <message>
        <source>Activate the job&apos;s Python environment, or install torch.</source>
        <translation>激活作业的 Python 环境，或安装 torch。</translation>
    </message>
    <message>
        <source>Source CANN&apos;s set_env.sh, and install the torch_npu built for torch %1 and that CANN.</source>
        <translation>source CANN 的 set_env.sh，并安装与 torch %1 及该 CANN 配套的 torch_npu。</translation>
    </message>
    <message>
        <source>%1 was not built for torch %2.</source>
        <translation>%1 与 torch %2 不配套。</translation>
    </message>
    <message>
        <source>Graph API</source>
        <translation>图 API</translation>
    </message>
    <message>
        <source>Upgrade torch_npu, and CANN with it.</source>
        <translation>升级 torch_npu，并同步升级 CANN。</translation>
    </message>
    <message>
        <source>Missing: %1</source>
        <translation>缺少：%1</translation>
    </message>
    <message>
        <source>torch.npu has NPUGraph, graph pools and memory statistics.</source>
        <translation>torch.npu 提供 NPUGraph、图内存池和内存统计。</translation>
    </message>
    <message>
        <source>Graph log</source>
        <translation>图日志</translation>
    </message>
    <message>
        <source>Run `export TORCH_NPU_LOGS=+aclgraph,dynamo,graph_breaks,recompiles`, and save the job&apos;s standard error. The plus sign matters.</source>
        <translation>运行 `export TORCH_NPU_LOGS=+aclgraph,dynamo,graph_breaks,recompiles`，并保存作业的标准错误输出。加号不能省略。</translation>
    </message>
    <message>
        <source>With aclgraph in TORCH_LOGS, `import torch` fails.</source>
        <translation>TORCH_LOGS 中含有 aclgraph 时，`import torch` 会失败。</translation>
    </message>
    <message>
        <source>This torch_npu does not log captures and replays.</source>
        <translation>该版本的 torch_npu 不记录捕获和重放日志。</translation>
    </message>
    <message>
        <source>CANN log</source>
        <translation>CANN 日志</translation>
    </message>
    <message>
        <source>Run `unset ASCEND_GLOBAL_LOG_LEVEL`.</source>
        <translation>运行 `unset ASCEND_GLOBAL_LOG_LEVEL`。</translation>
    </message>
    <message>
        <source>ASCEND_GLOBAL_LOG_LEVEL=4 turns off CANN&apos;s error log.</source>
        <translation>ASCEND_GLOBAL_LOG_LEVEL=4 会关闭 CANN 的错误日志。</translation>
    </message>
    <message>
        <source>ASCEND_GLOBAL_LOG_LEVEL=0 slows the job, and errors soon rotate away.</source>
        <translation>ASCEND_GLOBAL_LOG_LEVEL=0 会拖慢作业，错误信息也很快会被轮转覆盖。</translation>
    </message>
    <message>
        <source>Written to the job&apos;s standard output.</source>
        <translation>写入作业的标准输出。</translation>
    </message>
    <message>
        <source>Written to %1</source>
        <translation>写入 %1</translation>
    </message>
    <message>
        <source>Task queue</source>
        <translation>任务队列</translation>
    </message>
    <message>
        <source>Launch blocking</source>
        <translation>同步下发</translation>
    </message>
    <message>
        <source>Allocator</source>
        <translation>内存分配器</translation>
    </message>
    <message>
        <source>Capture and replay</source>
        <translation>捕获与重放</translation>
    </message>
    <message>
        <source>Not tried, since torch_npu does not load.</source>
        <translation>torch_npu 无法加载，未尝试。</translation>
    </message>
    <message>
        <source>Mend that first.</source>
        <translation>请先解决该问题。</translation>
    </message>
    <message>
        <source>Mend the other checks first. If it still fails, check that the driver, CANN and torch_npu belong together, and try another chip with ASCEND_RT_VISIBLE_DEVICES.</source>
        <translation>请先解决其他检查项。若仍失败，确认驱动、CANN 和 torch_npu 是否配套，并用 ASCEND_RT_VISIBLE_DEVICES 换一个芯片再试。</translation>
    </message>
    <message>
        <source>A small graph gave the right result on %1.</source>
        <translation>一张小图在 %1 上得到了正确结果。</translation>
    </message>
    <message>
        <source>The replay gave a wrong result.</source>
        <translation>重放的结果不正确。</translation>
    </message>
    <message>
        <source>The capture failed. %1</source>
        <translation>捕获失败。%1</translation>
    </message>
    <message>
        <source>The replay failed. %1</source>
        <translation>重放失败。%1</translation>
    </message>
    <message>
        <source>The device fails even without a graph. %1</source>
        <translation>不使用图时设备也会出错。%1</translation>
    </message>
    <message>
        <source>Not ready for graph mode: %1 passed, %2 failed, %3 critical</source>
        <translation>尚不能使用图模式：%1 项通过，%2 项未通过，%3 项严重</translation>
    </message>
    <message>
        <source>Nothing found that stops graph mode: %1 passed, %2 failed, %3 critical</source>
        <translation>未发现妨碍图模式的问题：%1 项通过，%2 项未通过，%3 项严重</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>FAIL</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>CRITICAL</source>
        <translation>严重</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Fix: %1</source>
        <translation>解决办法：%1</translation>
    </message>
    <message>
        <source>An earlier query hung.</source>
        <translation>先前的查询已卡住。</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>文件或目录不存在。</translation>
    </message>
    <message>
        <source>No install that states its version was found.</source>
        <translation>未找到写明版本的安装。</translation>
    </message>
    <message>
        <source>Files older than %1 h: %2. See --since.</source>
        <translation>早于 %1 小时的文件：%2 个。参见 --since。</translation>
    </message>
    <message>
        <source>Files past the limit of %1: %2.</source>
        <translation>超出 %1 上限的文件：%2 个。</translation>
    </message>
    <message>
        <source>%1 crashed.</source>
        <translation>%1 崩溃了。</translation>
    </message>
    <message>
        <source>%1 ended with code %2.</source>
        <translation>%1 的退出码为 %2。</translation>
    </message>
    <message>
        <source>%1 ended with code %2: %3</source>
        <translation>%1 的退出码为 %2：%3</translation>
    </message>
    <message>
        <source>%1 is not on the PATH.</source>
        <translation>PATH 中没有 %1。</translation>
    </message>
    <message>
        <source>%1 cannot be started: %2</source>
        <translation>无法启动 %1：%2</translation>
    </message>
    <message>
        <source>%1 did not answer within %2.</source>
        <translation>%1 在 %2 内没有响应。</translation>
    </message>
    <message>
        <source>It cannot be opened: %1.</source>
        <translation>无法打开：%1。</translation>
    </message>
    <message>
        <source>Only the last %1 of %2.</source>
        <translation>共 %2，只取了最后 %1。</translation>
    </message>
    <message>
        <source>Reading stopped after %1.</source>
        <translation>读取 %1 后中断。</translation>
    </message>
    <message>
        <source>%1 more in manifest.json.</source>
        <translation>另有 %1 项，见 manifest.json。</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>%1 file</source>
        <translation>%1 个文件</translation>
    </message>
    <message>
        <source>%1 files</source>
        <translation>%1 个文件</translation>
    </message>
    <message>
        <source>Not collected, or only in part</source>
        <translation>未采集或仅部分采集</translation>
    </message>
    <message>
        <source>The link leads nowhere.</source>
        <translation>链接的目标不存在。</translation>
    </message>
    <message>
        <source>It is not a regular file. Pass a pipe on standard input, as -.</source>
        <translation>不是普通文件。管道请通过标准输入传入，写作 -。</translation>
    </message>
    <message>
        <source>There is no permission to read it.</source>
        <translation>没有读取权限。</translation>
    </message>
    <message>
        <source>It holds more than the limit of %1 files; the rest was left out.</source>
        <translation>文件数超过 %1 个的上限，其余已忽略。</translation>
    </message>
    <message>
        <source>The folder is empty.</source>
        <translation>目录为空。</translation>
    </message>
    <message>
        <source>Another program is writing to %1. Try again.</source>
        <translation>另一个程序正在写入 %1，请重试。</translation>
    </message>
    <message>
        <source>Cannot write to the folder %1.</source>
        <translation>无法写入目录 %1。</translation>
    </message>
    <message>
        <source>Broken JSON at byte %1 was left out.</source>
        <translation>第 %1 字节处的 JSON 已损坏，已忽略。</translation>
    </message>
    <message>
        <source>Broken JSON in %1 places was left out, the first at byte %2.</source>
        <translation>有 %1 处 JSON 已损坏，已忽略；第一处在第 %2 字节。</translation>
    </message>
    <message>
        <source>The limits are %1 and %2 levels of nesting for one element, and %3 broken places.</source>
        <translation>上限为：单个元素 %1、嵌套 %2 层，损坏 %3 处。</translation>
    </message>
    <message>
        <source>The JSON is cut short; all before byte %1 was read.</source>
        <translation>JSON 被截断；已读取第 %1 字节之前的全部内容。</translation>
    </message>
    <message>
        <source>It is larger than the limit of %1.</source>
        <translation>大小超过 %1 的上限。</translation>
    </message>
    <message>
        <source>It nests deeper than the limit of %1 levels.</source>
        <translation>嵌套深度超过 %1 层的上限。</translation>
    </message>
    <message>
        <source>It is not valid JSON: %1</source>
        <translation>不是有效的 JSON：%1</translation>
    </message>
    <message>
        <source>The run unpacks to more than the limit of %1.</source>
        <translation>解压后的大小超过 %1 的上限。</translation>
    </message>
    <message>
        <source>It cannot be unpacked in %1: %2.</source>
        <translation>无法解压到 %1：%2。</translation>
    </message>
    <message>
        <source>The archive is cut or damaged: %1</source>
        <translation>压缩包被截断或已损坏：%1</translation>
    </message>
    <message>
        <source>It holds more files than the limit.</source>
        <translation>文件数超过上限。</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>L5 user code or server</source>
        <translation>L5 用户代码或推理框架</translation>
    </message>
    <message>
        <source>L4 Python API</source>
        <translation>L4 Python 接口</translation>
    </message>
    <message>
        <source>L3 graph tree and compiler</source>
        <translation>L3 图树与编译器</translation>
    </message>
    <message>
        <source>L2 C++ core</source>
        <translation>L2 C++ 核心</translation>
    </message>
    <message>
        <source>op-plugin</source>
        <translation>op-plugin</translation>
    </message>
    <message>
        <source>L1 ACL runtime</source>
        <translation>L1 ACL 运行时</translation>
    </message>
    <message>
        <source>L0 driver and hardware</source>
        <translation>L0 驱动与硬件</translation>
    </message>
    <message>
        <source>user code</source>
        <translation>用户代码</translation>
    </message>
    <message>
        <source>framework</source>
        <translation>框架</translation>
    </message>
    <message>
        <source>framework, not yet located</source>
        <translation>框架（尚未定位）</translation>
    </message>
    <message>
        <source>op-plugin operator</source>
        <translation>op-plugin 算子</translation>
    </message>
    <message>
        <source>ACL runtime</source>
        <translation>ACL 运行时</translation>
    </message>
    <message>
        <source>environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>design limit</source>
        <translation>设计限制</translation>
    </message>
    <message>
        <source>seen in real reports</source>
        <translation>见于真实报告</translation>
    </message>
    <message>
        <source>read from source</source>
        <translation>依据源码</translation>
    </message>
    <message>
        <source>catalogue only</source>
        <translation>仅见于规则目录</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Signal</source>
        <translation>信号</translation>
    </message>
    <message>
        <source>Known problem</source>
        <translation>已知问题</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>专题</translation>
    </message>
    <message>
        <source>%1: an object is expected.</source>
        <translation>%1：应为对象。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is none of %2.</source>
        <translation>“%1”不是以下取值之一：%2。</translation>
    </message>
    <message>
        <source>text under &quot;en&quot; or &quot;zh&quot; is needed.</source>
        <translation>&quot;en&quot; 或 &quot;zh&quot; 下须有文本。</translation>
    </message>
    <message>
        <source>it must not be empty.</source>
        <translation>不能为空。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is no phase.</source>
        <translation>“%1”不是有效的阶段。</translation>
    </message>
    <message>
        <source>it was written for a newer npulens.</source>
        <translation>它是为更新版本的 npulens 编写的。</translation>
    </message>
    <message>
        <source>Symbol</source>
        <translation>符号</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>严重程度</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>责任方</translation>
    </message>
    <message>
        <source>Certainty</source>
        <translation>可信度</translation>
    </message>
    <message>
        <source>Catalogue</source>
        <translation>规则目录</translation>
    </message>
    <message>
        <source>Error codes</source>
        <translation>错误码</translation>
    </message>
    <message>
        <source>Related</source>
        <translation>相关条目</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Your file</source>
        <translation>自定义文件</translation>
    </message>
    <message>
        <source>In short</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>How it shows</source>
        <translation>表现</translation>
    </message>
    <message>
        <source>How it works</source>
        <translation>原理</translation>
    </message>
    <message>
        <source>Why it happens</source>
        <translation>成因</translation>
    </message>
    <message>
        <source>What to check</source>
        <translation>排查方法</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>处理建议</translation>
    </message>
    <message>
        <source>Lasting fix</source>
        <translation>根治办法</translation>
    </message>
    <message>
        <source>Do not be misled</source>
        <translation>避免误判</translation>
    </message>
    <message>
        <source>Source to open</source>
        <translation>相关源码</translation>
    </message>
    <message>
        <source>Error code %1</source>
        <translation>错误码 %1</translation>
    </message>
    <message>
        <source>Nearest real code %1</source>
        <translation>最接近的真实错误码 %1</translation>
    </message>
    <message>
        <source>Read on</source>
        <translation>延伸阅读</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>See also</source>
        <translation>另见</translation>
    </message>
    <message>
        <source>It is not UTF-8. Save it in that encoding.</source>
        <translation>不是 UTF-8 编码。请以该编码保存。</translation>
    </message>
    <message>
        <source>/thresholds: this entry has only these: %1.</source>
        <translation>/thresholds：该条目只有以下阈值：%1。</translation>
    </message>
    <message>
        <source>%1: %2: this key is unknown, and was ignored.</source>
        <translation>%1：%2：未知的键，已忽略。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>It is not a log, a profile or a graph.</source>
        <translation>不是日志、profile 或图文件。</translation>
    </message>
    <message>
        <source>Archives nest deeper than the limit of %1.</source>
        <translation>压缩包的嵌套超过 %1 层的上限。</translation>
    </message>
    <message>
        <source>Not a valid expression: %1</source>
        <translation>表达式无效：%1</translation>
    </message>
    <message>
        <source>off (eager)</source>
        <translation>关（eager）</translation>
    </message>
    <message>
        <source>The file shrank, or could not be read to its end.</source>
        <translation>文件变小了，或未能读到末尾。</translation>
    </message>
    <message>
        <source>with warmup</source>
        <translation>含预热</translation>
    </message>
    <message>
        <source>memory estimate</source>
        <translation>内存估算</translation>
    </message>
    <message>
        <source>Generation throughput</source>
        <translation>生成吞吐</translation>
    </message>
    <message>
        <source>Prompt throughput</source>
        <translation>Prompt 吞吐</translation>
    </message>
    <message>
        <source>%1, engine %2</source>
        <translation>%1，引擎 %2</translation>
    </message>
    <message>
        <source>tokens/s</source>
        <translation>tokens/s</translation>
    </message>
    <message>
        <source>idle between tasks</source>
        <translation>任务之间的空闲</translation>
    </message>
    <message>
        <source>memory reads</source>
        <translation>内存读</translation>
    </message>
    <message>
        <source>memory writes</source>
        <translation>内存写</translation>
    </message>
    <message>
        <source>on-chip copies</source>
        <translation>片上搬运</translation>
    </message>
    <message>
        <source>result write-out</source>
        <translation>结果写出</translation>
    </message>
    <message>
        <source>cube compute</source>
        <translation>cube 计算</translation>
    </message>
    <message>
        <source>vector compute</source>
        <translation>vector 计算</translation>
    </message>
    <message>
        <source>scalar code</source>
        <translation>标量计算</translation>
    </message>
    <message>
        <source>Whole replay</source>
        <translation>整次重放</translation>
    </message>
    <message>
        <source>Busy time</source>
        <translation>忙碌时间</translation>
    </message>
    <message>
        <source>Kernel sum</source>
        <translation>Kernel 合计</translation>
    </message>
    <message>
        <source>Host call</source>
        <translation>主机调用</translation>
    </message>
    <message>
        <source>The replay&apos;s duration, by the measure of its row.</source>
        <translation>重放的耗时，按所在行的计时口径。</translation>
    </message>
    <message>
        <source>The time in which at least one of its kernels ran.</source>
        <translation>至少有一个 kernel 在运行的时间。</translation>
    </message>
    <message>
        <source>Its kernels added up. This exceeds the busy time where streams overlap.</source>
        <translation>各 kernel 耗时之和。多条流重叠时会大于忙碌时间。</translation>
    </message>
    <message>
        <source>The launch call on the host, which only submits the work.</source>
        <translation>主机上的下发调用，只负责提交任务。</translation>
    </message>
    <message>
        <source>Gap at the end</source>
        <translation>末尾的空隙</translation>
    </message>
    <message>
        <source>Gap before %1</source>
        <translation>%1 之前的空隙</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>recorded</source>
        <translation>已记录</translation>
    </message>
    <message>
        <source>bound by the device</source>
        <translation>设备瓶颈</translation>
    </message>
    <message>
        <source>bound by the host</source>
        <translation>主机瓶颈</translation>
    </message>
    <message>
        <source>bound by communication</source>
        <translation>通信瓶颈</translation>
    </message>
    <message>
        <source>There is not enough memory to read it.</source>
        <translation>内存不足，无法读取。</translation>
    </message>
    <message>
        <source>Not needed: the same work was read from %1.</source>
        <translation>无需读取：相同的内容已从 %1 读取。</translation>
    </message>
    <message>
        <source>Raw profiler data. Where CANN is installed, run: %1</source>
        <translation>profiler 原始数据。请在装有 CANN 的机器上运行：%1</translation>
    </message>
    <message>
        <source>It has totals, but no single tasks. Add the profile&apos;s trace_view.json or kernel_details.csv.</source>
        <translation>只有汇总，没有单个任务。请补充该 profile 的 trace_view.json 或 kernel_details.csv。</translation>
    </message>
    <message>
        <source>A row is longer than the limit of %1; the rest of the file was left out.</source>
        <translation>有一行超过 %1 的上限，文件的其余部分已忽略。</translation>
    </message>
    <message>
        <source>Rows that are cut short or lack a valid number were left out: %1, the first being data row %2.</source>
        <translation>已忽略 %1 个被截断或缺少有效数值的行，第一个是第 %2 条数据行。</translation>
    </message>
    <message>
        <source>The database has schema version %1, which is newer than the %2.x that npulens reads. Export the profile as text.</source>
        <translation>数据库的 schema 版本为 %1，高于 npulens 支持的 %2.x。请把 profile 导出为文本格式。</translation>
    </message>
    <message>
        <source>Rows without a valid time were left out: %1.</source>
        <translation>已忽略 %1 个没有有效时间的行。</translation>
    </message>
    <message>
        <source>It has no header row with the profiler&apos;s columns for name, start time and duration.</source>
        <translation>没有包含 profiler 名称、开始时间和耗时各列的表头。</translation>
    </message>
    <message>
        <source>The file changed while it was read.</source>
        <translation>文件在读取期间发生了变化。</translation>
    </message>
    <message>
        <source>The database is damaged or cannot be opened: %1.</source>
        <translation>数据库已损坏或无法打开：%1。</translation>
    </message>
    <message>
        <source>Another program has the database open, and it could not be copied: %1.</source>
        <translation>数据库正被另一个程序打开，且无法复制：%1。</translation>
    </message>
    <message>
        <source>It is a copy of %1.</source>
        <translation>它是 %1 的副本。</translation>
    </message>
    <message>
        <source>Its time stamps have lost their last digits (%1), as happens when a spreadsheet saves the file. Use the file that the profiler wrote, or import that column as text.</source>
        <translation>时间戳丢失了末尾几位（%1），用电子表格保存文件时就会如此。请使用 profiler 生成的原文件，或把该列按文本导入。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>%1 more are in the JSON output.</source>
        <translation>另有 %1 项，见 JSON 输出。</translation>
    </message>
    <message>
        <source>Call chain, outermost first</source>
        <translation>调用链（由外到内）</translation>
    </message>
    <message>
        <source>… %1 frame</source>
        <translation>… %1 帧</translation>
    </message>
    <message>
        <source>… %1 frames</source>
        <translation>… %1 帧</translation>
    </message>
    <message>
        <source>synthetic</source>
        <translation>合成数据</translation>
    </message>
    <message>
        <source>%1 ranks</source>
        <translation>%1 个 rank</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>What to do:</source>
        <translation>处理建议：</translation>
    </message>
    <message>
        <source>Do not be misled: %1</source>
        <translation>避免误判：%1</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>诊断项</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>What was seen</source>
        <translation>观察到的现象</translation>
    </message>
    <message>
        <source>Pattern hits</source>
        <translation>规则命中</translation>
    </message>
    <message>
        <source>Spans</source>
        <translation>区间数</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>Time in the slowest process</source>
        <translation>最慢进程的耗时</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>计时口径</translation>
    </message>
    <message>
        <source>P50 µs</source>
        <translation>P50 µs</translation>
    </message>
    <message>
        <source>P90 µs</source>
        <translation>P90 µs</translation>
    </message>
    <message>
        <source>P99 µs</source>
        <translation>P99 µs</translation>
    </message>
    <message>
        <source>Min µs</source>
        <translation>最小 µs</translation>
    </message>
    <message>
        <source>Max µs</source>
        <translation>最大 µs</translation>
    </message>
    <message>
        <source>Replays</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Under 100 replays, the P99 is little more than the maximum.</source>
        <translation>重放不足 100 次时，P99 与最大值相差无几。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Chip</source>
        <translation>芯片</translation>
    </message>
    <message>
        <source>Graph mode</source>
        <translation>图模式</translation>
    </message>
    <message>
        <source>%1 more files have problems.</source>
        <translation>另有 %1 个文件存在问题。</translation>
    </message>
    <message>
        <source>%1 file read</source>
        <translation>已读取 %1 个文件</translation>
    </message>
    <message>
        <source>%1 files read</source>
        <translation>已读取 %1 个文件</translation>
    </message>
    <message>
        <source>%1 read in part</source>
        <translation>%1 个部分读取</translation>
    </message>
    <message>
        <source>%1 skipped</source>
        <translation>%1 个已跳过</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>%1 (not in this data: %2)</source>
        <translation>%1（数据中没有：%2）</translation>
    </message>
    <message>
        <source>A call in `%1`, at %2.</source>
        <translation>`%1` 中的一次调用，位于 %2。</translation>
    </message>
    <message>
        <source>`%1` in `%2`, at %3.</source>
        <translation>`%2` 中的 `%1`，位于 %3。</translation>
    </message>
    <message>
        <source>The operator is `%1`.</source>
        <translation>涉及的算子是 `%1`。</translation>
    </message>
    <message>
        <source>Seen %1 time.</source>
        <translation>出现 %1 次。</translation>
    </message>
    <message>
        <source>Seen %1 times.</source>
        <translation>出现 %1 次。</translation>
    </message>
    <message>
        <source>It shows in %1 processes.</source>
        <translation>出现在 %1 个进程中。</translation>
    </message>
    <message>
        <source>It began in %1.</source>
        <translation>始于 %1。</translation>
    </message>
    <message>
        <source>Further evidence</source>
        <translation>其他证据</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Short term</source>
        <translation>短期</translation>
    </message>
    <message>
        <source>Long term</source>
        <translation>长期</translation>
    </message>
    <message>
        <source>Source files to open</source>
        <translation>相关源码文件</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Root cause</source>
        <translation>根因</translation>
    </message>
    <message>
        <source>Direct cause</source>
        <translation>直接原因</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>触发条件</translation>
    </message>
    <message>
        <source>Extent</source>
        <translation>影响范围</translation>
    </message>
    <message>
        <source>Fixes</source>
        <translation>解决办法</translation>
    </message>
    <message>
        <source>Run the job again with the fix. `npulens analyze NEW_RUN --fail-on error` should exit with 0.</source>
        <translation>修复后重新运行作业。`npulens analyze NEW_RUN --fail-on error` 的退出码应为 0。</translation>
    </message>
    <message>
        <source>Run the job again with the fix, and measure the effect with `npulens compare THIS_RUN NEW_RUN`.</source>
        <translation>修复后重新运行作业，并用 `npulens compare THIS_RUN NEW_RUN` 衡量效果。</translation>
    </message>
    <message>
        <source>Steps to verify</source>
        <translation>验证步骤</translation>
    </message>
    <message>
        <source>%1 lines around %2</source>
        <translation>%2 前后的 %1 行</translation>
    </message>
    <message>
        <source>Found: %1</source>
        <translation>已发现：%1</translation>
    </message>
    <message>
        <source>A minimal script that reproduces it</source>
        <translation>可复现问题的最小脚本</translation>
    </message>
    <message>
        <source>The full stack trace</source>
        <translation>完整的调用栈</translation>
    </message>
    <message>
        <source>%1 frame in the log</source>
        <translation>日志中有 %1 帧</translation>
    </message>
    <message>
        <source>%1 frames in the log</source>
        <translation>日志中有 %1 帧</translation>
    </message>
    <message>
        <source>50 log lines around the cause</source>
        <translation>起因前后的 50 行日志</translation>
    </message>
    <message>
        <source>How graph mode is switched on</source>
        <translation>图模式的开启方式</translation>
    </message>
    <message>
        <source>CANN version</source>
        <translation>CANN 版本</translation>
    </message>
    <message>
        <source>PyTorch version</source>
        <translation>PyTorch 版本</translation>
    </message>
    <message>
        <source>torch_npu version</source>
        <translation>torch_npu 版本</translation>
    </message>
    <message>
        <source>Does the host wait for the device in the capture?</source>
        <translation>捕获期间主机是否在等待设备？</translation>
    </message>
    <message>
        <source>Does the code branch on tensor data?</source>
        <translation>代码是否依据张量数据走分支？</translation>
    </message>
    <message>
        <source>Is one capture nested in another?</source>
        <translation>是否存在嵌套捕获？</translation>
    </message>
    <message>
        <source>Does work run on a stream other than the capturing one?</source>
        <translation>是否有任务运行在捕获流之外的流上？</translation>
    </message>
    <message>
        <source>Did a warm-up run come first?</source>
        <translation>是否先做了预热？</translation>
    </message>
    <message>
        <source>The data shows a warm-up</source>
        <translation>数据显示有预热</translation>
    </message>
    <message>
        <source>Are there graph breaks?</source>
        <translation>是否存在断图？</translation>
    </message>
    <message>
        <source>Do shape, stride, dtype, device and contiguity match the capture?</source>
        <translation>形状、stride、dtype、设备和连续性是否与捕获时一致？</translation>
    </message>
    <message>
        <source>Is an update due before the replay?</source>
        <translation>重放之前是否需要先更新？</translation>
    </message>
    <message>
        <source>Is the graph still alive when it is replayed?</source>
        <translation>重放时图是否仍然存活？</translation>
    </message>
    <message>
        <source>A dump of the graph, from `debug_dump`</source>
        <translation>用 `debug_dump` 导出的图 dump</translation>
    </message>
    <message>
        <source>%1 dump among the inputs</source>
        <translation>输入中有 %1 份 dump</translation>
    </message>
    <message>
        <source>%1 dumps among the inputs</source>
        <translation>输入中有 %1 份 dump</translation>
    </message>
    <message>
        <source>%1 allocated at the peak, of %2 reserved</source>
        <translation>峰值时已分配 %1，已预留 %2</translation>
    </message>
    <message>
        <source>Allocated against reserved memory, and the peak</source>
        <translation>已分配与已预留内存的对比，以及峰值</translation>
    </message>
    <message>
        <source>The allocator&apos;s statistics, from `memory_stats()`</source>
        <translation>`memory_stats()` 给出的分配器统计</translation>
    </message>
    <message>
        <source>Is `empty_cache()` called while HCCL still uses the memory?</source>
        <translation>是否在 HCCL 仍使用内存时调用了 `empty_cache()`？</translation>
    </message>
    <message>
        <source>Does each stream hold a pool of its own?</source>
        <translation>每条流是否各占一个内存池？</translation>
    </message>
    <message>
        <source>Is the TND layout used with dropout?</source>
        <translation>是否同时使用了 TND 布局和 dropout？</translation>
    </message>
    <message>
        <source>Are the sequence lengths on the CPU?</source>
        <translation>序列长度是否在 CPU 上？</translation>
    </message>
    <message>
        <source>Do `seed` and `offset` have the shape [1] or [1, 1]?</source>
        <translation>`seed` 和 `offset` 的形状是否为 [1] 或 [1, 1]？</translation>
    </message>
    <message>
        <source>How many graph breaks are there?</source>
        <translation>有多少处断图？</translation>
    </message>
    <message>
        <source>The output of `torch._dynamo.explain`</source>
        <translation>`torch._dynamo.explain` 的输出</translation>
    </message>
    <message>
        <source>A run with `backend=&quot;aot_eager&quot;`</source>
        <translation>使用 `backend=&quot;aot_eager&quot;` 的一次运行</translation>
    </message>
    <message>
        <source>If it hangs, the stacks, taken before the process is killed</source>
        <translation>若是卡住，在杀掉进程之前抓取的调用栈</translation>
    </message>
    <message>
        <source>Checklist</source>
        <translation>排查清单</translation>
    </message>
    <message>
        <source>The data settles the ticked items. The others are the next checks.</source>
        <translation>打勾的项已由数据确认，其余是接下来要排查的。</translation>
    </message>
    <message>
        <source>For any bug report</source>
        <translation>提交问题时必备</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>%1, at a threshold of %2%</source>
        <translation>%1，阈值为 %2%</translation>
    </message>
    <message>
        <source>Pair</source>
        <translation>配对</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>置信区间</translation>
    </message>
    <message>
        <source>P99</source>
        <translation>P99</translation>
    </message>
    <message>
        <source>%1, P50 %2</source>
        <translation>%1，P50 %2</translation>
    </message>
    <message>
        <source>%1: the share of samples up to each duration</source>
        <translation>%1：耗时的累积分布</translation>
    </message>
    <message>
        <source>Only in the baseline</source>
        <translation>仅基线有</translation>
    </message>
    <message>
        <source>Only in the candidate</source>
        <translation>仅候选有</translation>
    </message>
    <message>
        <source>Replays and steps</source>
        <translation>重放与 step</translation>
    </message>
    <message>
        <source>A P99 is judged from %1 samples a side.</source>
        <translation>每侧至少有 %1 个样本才判定 P99。</translation>
    </message>
    <message>
        <source>The data names no kernels, so graphs are paired in the order of their first replay.</source>
        <translation>数据中没有 kernel 名称，因此按首次重放的先后为图配对。</translation>
    </message>
    <message>
        <source>Baseline µs</source>
        <translation>基线 µs</translation>
    </message>
    <message>
        <source>Candidate µs</source>
        <translation>候选 µs</translation>
    </message>
    <message>
        <source>Delta µs</source>
        <translation>差值 µs</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Host self time %1</source>
        <translation>主机自身耗时%1</translation>
    </message>
    <message>
        <source>Kernel time %1</source>
        <translation>Kernel 耗时%1</translation>
    </message>
    <message>
        <source>Delta</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Structure</source>
        <translation>结构</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>no partner</source>
        <translation>未配对</translation>
    </message>
    <message>
        <source>Graph structure</source>
        <translation>图结构</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>消失</translation>
    </message>
    <message>
        <source>Findings new and gone</source>
        <translation>新增与消失的诊断项</translation>
    </message>
    <message>
        <source>Logs</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>级别</translation>
    </message>
    <message>
        <source>Lines by module</source>
        <translation>各模块的行数</translation>
    </message>
    <message>
        <source>New modules</source>
        <translation>新增的模块</translation>
    </message>
    <message>
        <source>Modules gone</source>
        <translation>消失的模块</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>配置项</translation>
    </message>
    <message>
        <source>Differs</source>
        <translation>有差异</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>Comparison within %1</source>
        <translation>%1 内部的对比</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>Why the candidate failed</source>
        <translation>候选失败的原因</translation>
    </message>
    <message>
        <source>%1: the change of the %2, by where the time went</source>
        <translation>%1：%2 的变化，按耗时去向分解</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>组成部分</translation>
    </message>
    <message>
        <source>%1 more are left out.</source>
        <translation>另有 %1 项已省略。</translation>
    </message>
    <message>
        <source>Alike</source>
        <translation>同构</translation>
    </message>
    <message>
        <source>Op type</source>
        <translation>算子类型</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>%1 other types</source>
        <translation>其他 %1 种类型</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Graphs</source>
        <translation>图</translation>
    </message>
    <message>
        <source>%1 more structures are in the JSON output and the window.</source>
        <translation>另有 %1 种结构，见 JSON 输出或窗口。</translation>
    </message>
    <message>
        <source>And %1 more; `--json` lists all.</source>
        <translation>另有 %1 项；`--json` 会全部列出。</translation>
    </message>
    <message>
        <source>Not in the table of codes</source>
        <translation>不在错误码表中</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>错误码</translation>
    </message>
    <message>
        <source>First at</source>
        <translation>首次出现</translation>
    </message>
    <message>
        <source>Start-up</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Ready %1 after the log&apos;s first line.</source>
        <translation>自日志首行起 %1 后就绪。</translation>
    </message>
    <message>
        <source>Not ready by the log&apos;s end, %1 after its first line.</source>
        <translation>日志结束时（距首行 %1）仍未就绪。</translation>
    </message>
    <message>
        <source>The rest</source>
        <translation>其余</translation>
    </message>
    <message>
        <source>%1 of silence after %2</source>
        <translation>%2 之后 %1 无输出</translation>
    </message>
    <message>
        <source>Site</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>NPU</source>
        <translation>NPU</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>健康状态</translation>
    </message>
    <message>
        <source>Memory used</source>
        <translation>已用内存</translation>
    </message>
    <message>
        <source>Log lines by module and level</source>
        <translation>按模块和级别统计的日志行数</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Info</source>
        <translation>信息</translation>
    </message>
    <message>
        <source>Debug</source>
        <translation>调试</translation>
    </message>
    <message>
        <source>No level</source>
        <translation>无级别</translation>
    </message>
    <message>
        <source>(no module)</source>
        <translation>（无模块）</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Graph breaks</source>
        <translation>断图</translation>
    </message>
    <message>
        <source>Recompiles</source>
        <translation>重编译</translation>
    </message>
    <message>
        <source>First guard that failed</source>
        <translation>首个失败的 guard</translation>
    </message>
    <message>
        <source>Busy µs</source>
        <translation>忙碌 µs</translation>
    </message>
    <message>
        <source>Kernel sum µs</source>
        <translation>Kernel 合计 µs</translation>
    </message>
    <message>
        <source>Host call µs</source>
        <translation>主机调用 µs</translation>
    </message>
    <message>
        <source>Inside a replay (P50)</source>
        <translation>重放内部（P50）</translation>
    </message>
    <message>
        <source>%1 replay is cut by a profile&apos;s edge and left out of the statistics.</source>
        <translation>有 %1 次重放被 profile 的边界截断，未计入统计。</translation>
    </message>
    <message>
        <source>%1 replays are cut by a profile&apos;s edge and left out of the statistics.</source>
        <translation>有 %1 次重放被 profile 的边界截断，未计入统计。</translation>
    </message>
    <message>
        <source>Steps (host time)</source>
        <translation>Step（主机耗时）</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Where the device&apos;s time went</source>
        <translation>设备耗时的去向</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Came last</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>Waited for others</source>
        <translation>等待其他 rank</translation>
    </message>
    <message>
        <source>Kept each other rank waiting</source>
        <translation>让其他每个 rank 等待</translation>
    </message>
    <message>
        <source>Trace id</source>
        <translation>Trace id</translation>
    </message>
    <message>
        <source>Kernel time</source>
        <translation>Kernel 耗时</translation>
    </message>
    <message>
        <source>Schedule: %1.</source>
        <translation>Schedule：%1。</translation>
    </message>
    <message>
        <source>Some graphs ran at the same time, and the profile does not say which launch began which.</source>
        <translation>有些图同时运行，而 profile 未标明各图由哪次下发启动。</translation>
    </message>
    <message>
        <source>No graph replays were found in the profiled steps.</source>
        <translation>采集的 step 中没有图重放。</translation>
    </message>
    <message>
        <source>Profiles</source>
        <translation>Profile</translation>
    </message>
    <message>
        <source>Written by npulens %1</source>
        <translation>由 npulens %1 生成</translation>
    </message>
    <message>
        <source>redacted</source>
        <translation>已脱敏</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Where the change comes from</source>
        <translation>变化的来源</translation>
    </message>
    <message>
        <source>Start-up, throughput and memory</source>
        <translation>启动、吞吐与内存</translation>
    </message>
    <message>
        <source>Operators and memory</source>
        <translation>算子与内存</translation>
    </message>
    <message>
        <source>Log around the cause</source>
        <translation>起因前后的日志</translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>longest %1</source>
        <translation>最长 %1</translation>
    </message>
    <message>
        <source>Device work</source>
        <translation>设备任务</translation>
    </message>
    <message>
        <source>%1 step</source>
        <translation>%1 个 step</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 个 step</translation>
    </message>
    <message>
        <source>%1 task</source>
        <translation>%1 个任务</translation>
    </message>
    <message>
        <source>%1 tasks</source>
        <translation>%1 个任务</translation>
    </message>
    <message>
        <source>All processes in the logs, from %1</source>
        <translation>日志中的所有进程，自 %1 起</translation>
    </message>
    <message>
        <source>All processes in the profiles, from %1 UTC</source>
        <translation>profile 中的所有进程，自 %1 UTC 起</translation>
    </message>
    <message>
        <source>Graph %1 in %2: %3 replays, measure: %4</source>
        <translation>图 %1（%2）：%3 次重放，计时口径：%4</translation>
    </message>
    <message>
        <source>replay number</source>
        <translation>重放序号</translation>
    </message>
    <message>
        <source>%1: %2 steps, in host time</source>
        <translation>%1：%2 个 step，按主机耗时</translation>
    </message>
    <message>
        <source>recorded step</source>
        <translation>已记录的 step</translation>
    </message>
    <message>
        <source>Step times</source>
        <translation>Step 耗时</translation>
    </message>
    <message>
        <source>File read</source>
        <translation>已读取的文件</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Diagnosis of %1</source>
        <translation>%1 的诊断报告</translation>
    </message>
    <message>
        <source>What to do: %1</source>
        <translation>处理建议：%1</translation>
    </message>
    <message>
        <source>These are the largest %1 of %2.</source>
        <translation>共 %2 项，这里是最大的 %1 项。</translation>
    </message>
    <message>
        <source>Replays without warm-up</source>
        <translation>重放（不含预热）</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>未包含</translation>
    </message>
    <message>
        <source>Operators by device time</source>
        <translation>算子（按设备耗时）</translation>
    </message>
    <message>
        <source>Host operators by self time</source>
        <translation>主机算子（按自身耗时）</translation>
    </message>
    <message>
        <source>Total µs</source>
        <translation>总计 µs</translation>
    </message>
    <message>
        <source>Self µs</source>
        <translation>自身 µs</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Main process</source>
        <translation>主进程</translation>
    </message>
    <message>
        <source>archive</source>
        <translation>压缩包</translation>
    </message>
    <message>
        <source>log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>device report</source>
        <translation>设备报告</translation>
    </message>
    <message>
        <source>trace</source>
        <translation>trace</translation>
    </message>
    <message>
        <source>profile table</source>
        <translation>profile 表</translation>
    </message>
    <message>
        <source>profile database</source>
        <translation>profile 数据库</translation>
    </message>
    <message>
        <source>profile description</source>
        <translation>profile 描述文件</translation>
    </message>
    <message>
        <source>raw profile</source>
        <translation>profile 原始数据</translation>
    </message>
    <message>
        <source>node-link graph</source>
        <translation>node-link 图</translation>
    </message>
    <message>
        <source>execution trace</source>
        <translation>执行跟踪</translation>
    </message>
    <message>
        <source>CUDA graph DOT</source>
        <translation>CUDA 图 DOT</translation>
    </message>
    <message>
        <source>read</source>
        <translation>已读取</translation>
    </message>
    <message>
        <source>read in part</source>
        <translation>部分读取</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>加载</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>Warmup</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>捕获</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>kernel span</source>
        <translation>kernel 跨度</translation>
    </message>
    <message>
        <source>host call</source>
        <translation>主机调用</translation>
    </message>
    <message>
        <source>interval</source>
        <translation>下发间隔</translation>
    </message>
    <message>
        <source>stated</source>
        <translation>日志自报</translation>
    </message>
    <message>
        <source>step</source>
        <translation>step</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 分 %2 秒</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分</translation>
    </message>
    <message>
        <source>the main process</source>
        <translation>主进程</translation>
    </message>
    <message>
        <source>There is not enough memory for this run.</source>
        <translation>内存不足，无法处理本次运行。</translation>
    </message>
    <message>
        <source>Graph %1 · %2</source>
        <translation>图 %1 · %2</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断项</translation>
    </message>
    <message>
        <source>Host threads</source>
        <translation>主机线程</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Device streams</source>
        <translation>设备流</translation>
    </message>
    <message>
        <source>Other streams</source>
        <translation>其他流</translation>
    </message>
    <message>
        <source>Graph streams</source>
        <translation>图的流</translation>
    </message>
    <message>
        <source>Graph %1 streams</source>
        <translation>图 %1 的流</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>replay (%1)</source>
        <translation>重放（%1）</translation>
    </message>
    <message>
        <source>device task</source>
        <translation>设备任务</translation>
    </message>
    <message>
        <source>host operator</source>
        <translation>主机算子</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>step %1</translation>
    </message>
    <message>
        <source>Cases</source>
        <translation>案例</translation>
    </message>
    <message>
        <source>Search your cases</source>
        <translation>搜索我的案例</translation>
    </message>
    <message>
        <source>New…</source>
        <translation>新建…</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Export the list as Markdown…</source>
        <translation>将列表导出为 Markdown…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>No cases yet</source>
        <translation>还没有案例</translation>
    </message>
    <message>
        <source>When a problem is solved, choose “Save as case” under its verdict. The case then appears beside later verdicts that resemble it.</source>
        <translation>问题解决后，在其结论下方选择“保存为案例”。以后遇到相似的结论时，该案例会显示在旁边。</translation>
    </message>
    <message>
        <source>Nothing found</source>
        <translation>未找到结果</translation>
    </message>
    <message>
        <source>No case holds all of these words.</source>
        <translation>没有同时包含这些词的案例。</translation>
    </message>
    <message>
        <source>Files that could not be read</source>
        <translation>无法读取的文件</translation>
    </message>
    <message>
        <source>The case was changed elsewhere meanwhile, so your version was saved as a new one.</source>
        <translation>该案例已在别处被修改，你的版本已另存为新案例。</translation>
    </message>
    <message>
        <source>Remove the case</source>
        <translation>删除案例</translation>
    </message>
    <message>
        <source>Remove “%1” for good?</source>
        <translation>永久删除“%1”？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Export cases</source>
        <translation>导出案例</translation>
    </message>
    <message>
        <source>Markdown (*.md)</source>
        <translation>Markdown (*.md)</translation>
    </message>
    <message>
        <source>Save as case</source>
        <translation>保存为案例</translation>
    </message>
    <message>
        <source>Edit case</source>
        <translation>编辑案例</translation>
    </message>
    <message>
        <source>Write down what really helped. The case appears beside later verdicts that resemble it.</source>
        <translation>记下真正有效的办法。以后遇到相似的结论时，该案例会显示在旁边。</translation>
    </message>
    <message>
        <source>Not located</source>
        <translation>未定位</translation>
    </message>
    <message>
        <source>The first line is the title</source>
        <translation>第一行作为标题</translation>
    </message>
    <message>
        <source>Distribution of durations</source>
        <translation>耗时分布</translation>
    </message>
    <message>
        <source>No durations to draw</source>
        <translation>没有可绘制的耗时</translation>
    </message>
    <message>
        <source>duration (log scale)</source>
        <translation>耗时（对数坐标）</translation>
    </message>
    <message>
        <source>duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Up to %1</source>
        <translation>不超过 %1</translation>
    </message>
    <message>
        <source>%1: %2 of %3</source>
        <translation>%1：%2 / %3</translation>
    </message>
    <message>
        <source>Distribution</source>
        <translation>分布</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>CDF</source>
        <translation>累积分布</translation>
    </message>
    <message>
        <source>P50 %1 · P99 %2 · count %3</source>
        <translation>P50 %1 · P99 %2 · 样本 %3</translation>
    </message>
    <message>
        <source>P50 %1 · P99 %2 · count %3, too few to trust the P99</source>
        <translation>P50 %1 · P99 %2 · 样本仅 %3 个，P99 不可靠</translation>
    </message>
    <message>
        <source>Durations in their order</source>
        <translation>按先后排列的耗时</translation>
    </message>
    <message>
        <source>%1 (durations on a log scale)</source>
        <translation>%1（耗时为对数坐标）</translation>
    </message>
    <message>
        <source>P50 %1, P99 %2. Click a dot to select it, twice to open it; Ctrl+wheel zooms.</source>
        <translation>P50 %1，P99 %2。单击圆点选中，双击打开；Ctrl+滚轮缩放。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>It was not saved. %1</source>
        <translation>未能保存。%1</translation>
    </message>
    <message>
        <source>Export as CSV</source>
        <translation>导出为 CSV</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>导出为 CSV…</translation>
    </message>
    <message>
        <source>%1 more…</source>
        <translation>另有 %1 项…</translation>
    </message>
    <message>
        <source>Last frame outside PyTorch</source>
        <translation>PyTorch 之外的最后一帧</translation>
    </message>
    <message>
        <source>Similar earlier cases</source>
        <translation>相似的历史案例</translation>
    </message>
    <message>
        <source>Whole entry</source>
        <translation>完整条目</translation>
    </message>
    <message>
        <source>Nothing to report</source>
        <translation>没有需要报告的问题</translation>
    </message>
    <message>
        <source>No known pattern or detector fired on this data. Wrong output that logs no error cannot be seen from here.</source>
        <translation>这些数据未触发任何已知规则或检测项。不报错的精度问题在这里看不出来。</translation>
    </message>
    <message>
        <source>To see more</source>
        <translation>如何获得更多信息</translation>
    </message>
    <message>
        <source>Save as case…</source>
        <translation>保存为案例…</translation>
    </message>
    <message>
        <source>All phases</source>
        <translation>所有阶段</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
    <message>
        <source>Operator graph</source>
        <translation>算子图</translation>
    </message>
    <message>
        <source>The same operators run %1 times in a row. Click to unfold them.</source>
        <translation>相同的算子连续运行 %1 次。单击展开。</translation>
    </message>
    <message>
        <source>Click to fold these %1 repetitions into one.</source>
        <translation>单击把这 %1 次重复折叠为一个。</translation>
    </message>
    <message>
        <source>P50 %1</source>
        <translation>P50 %1</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Nothing found.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>Slowest</source>
        <translation>最慢</translation>
    </message>
    <message>
        <source>Op types</source>
        <translation>算子类型</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>主机耗时</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>P50</source>
        <translation>P50</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Not in the profile.</source>
        <translation>profile 中没有。</translation>
    </message>
    <message>
        <source>Show on timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>Slowest run</source>
        <translation>最慢的一次</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Directly before</source>
        <translation>直接前驱</translation>
    </message>
    <message>
        <source>Directly after</source>
        <translation>直接后继</translation>
    </message>
    <message>
        <source>Range of integer inputs</source>
        <translation>整数输入的范围</translation>
    </message>
    <message>
        <source>Called from</source>
        <translation>调用方</translation>
    </message>
    <message>
        <source>Kernel file</source>
        <translation>Kernel 文件</translation>
    </message>
    <message>
        <source>Saved tensors</source>
        <translation>保存的张量</translation>
    </message>
    <message>
        <source>In the file</source>
        <translation>文件中的内容</translation>
    </message>
    <message>
        <source>critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>An update gate: the host signals it on each replay, once the next operator is updated.</source>
        <translation>更新门控：每次重放时，主机更新完下一个算子后向它发出信号。</translation>
    </message>
    <message>
        <source>Stands for %1 nodes, one in each repetition. Times are of all; the rest is of the first.</source>
        <translation>代表 %1 个节点，每次重复各一个。耗时统计全部节点，其余信息取自第一个。</translation>
    </message>
    <message>
        <source>They use %1 kernel variants.</source>
        <translation>它们使用了 %1 种 kernel 变体。</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>资源</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 个节点</translation>
    </message>
    <message>
        <source>No graphs to compare</source>
        <translation>没有可对比的图</translation>
    </message>
    <message>
        <source>Both runs need a dump or an execution trace of a similar graph. To get a dump, call this after the capture:</source>
        <translation>两次运行都需要有相似图的 dump 或执行跟踪。要导出 dump，请在捕获之后调用：</translation>
    </message>
    <message>
        <source>%1 → %2 (changed)</source>
        <translation>%1 → %2（有变化）</translation>
    </message>
    <message>
        <source>%1 → %2 (same)</source>
        <translation>%1 → %2（相同）</translation>
    </message>
    <message>
        <source>Next change</source>
        <translation>下一处变化</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>正在计算图的布局…</translation>
    </message>
    <message>
        <source>Baseline: %1</source>
        <translation>基线：%1</translation>
    </message>
    <message>
        <source>Candidate: %1</source>
        <translation>候选：%1</translation>
    </message>
    <message>
        <source>There is not enough memory for the picture.</source>
        <translation>内存不足，无法生成图片。</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Another kernel variant</source>
        <translation>kernel 变体不同</translation>
    </message>
    <message>
        <source>(P99 minus P50)</source>
        <translation>（P99 减 P50）</translation>
    </message>
    <message>
        <source>(P50)</source>
        <translation>（P50）</translation>
    </message>
    <message>
        <source>observed</source>
        <translation>观测</translation>
    </message>
    <message>
        <source>%1 like %2</source>
        <translation>%2 等 %1 张</translation>
    </message>
    <message>
        <source>%1 side streams</source>
        <translation>%1 条旁路流</translation>
    </message>
    <message>
        <source>Main stream %1</source>
        <translation>主流 %1</translation>
    </message>
    <message>
        <source>continues ↗</source>
        <translation>续 ↗</translation>
    </message>
    <message>
        <source>Layer × %1</source>
        <translation>层 × %1</translation>
    </message>
    <message>
        <source>%1 node each</source>
        <translation>每层 %1 个节点</translation>
    </message>
    <message>
        <source>%1 nodes each</source>
        <translation>每层 %1 个节点</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>variant</source>
        <translation>变体</translation>
    </message>
    <message>
        <source>reordered</source>
        <translation>顺序变化</translation>
    </message>
    <message>
        <source>Fold repeats</source>
        <translation>折叠重复</translation>
    </message>
    <message>
        <source>Draw a repeated block once, with its count</source>
        <translation>重复的块只画一次，并标出次数</translation>
    </message>
    <message>
        <source>Sync tasks</source>
        <translation>同步任务</translation>
    </message>
    <message>
        <source>Mark the path whose P50s add up to most</source>
        <translation>标出 P50 之和最大的路径</translation>
    </message>
    <message>
        <source>Colour by family</source>
        <translation>按类别着色</translation>
    </message>
    <message>
        <source>Colour by P50</source>
        <translation>按 P50 着色</translation>
    </message>
    <message>
        <source>Colour by tail</source>
        <translation>按长尾着色</translation>
    </message>
    <message>
        <source>vector cores</source>
        <translation>个 vector 核</translation>
    </message>
    <message>
        <source>The device&apos;s vector cores, which no dump states. The deadlock check of this graph follows it.</source>
        <translation>设备的 vector 核数，dump 中没有这项信息。该图的死锁检查以此为准。</translation>
    </message>
    <message>
        <source>Find a node</source>
        <translation>查找节点</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Show the whole graph (Ctrl+0)</source>
        <translation>显示整张图（Ctrl+0）</translation>
    </message>
    <message>
        <source>Wrap into columns</source>
        <translation>分列排布</translation>
    </message>
    <message>
        <source>Export as SVG…</source>
        <translation>导出为 SVG…</translation>
    </message>
    <message>
        <source>Export as PNG…</source>
        <translation>导出为 PNG…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Step %1</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>所有 step</translation>
    </message>
    <message>
        <source>Views and counters</source>
        <translation>视图与计数器</translation>
    </message>
    <message>
        <source>Also draw the tasks that only order or pad the work</source>
        <translation>同时画出仅用于保序或填充的任务</translation>
    </message>
    <message>
        <source>Also draw the operators that only make a view or an empty tensor, or update one number</source>
        <translation>同时画出仅创建视图或空张量、或仅更新一个数值的算子</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>No graph in this data</source>
        <translation>数据中没有图</translation>
    </message>
    <message>
        <source>Add a graph dump, a profile with replays, or a PyTorch execution trace. To get a dump, call debug_dump after the capture (CANN 8.5 or later); with npugraph_ex, TORCH_COMPILE_DEBUG=1 writes one for each graph.</source>
        <translation>请添加图的 dump、含重放的 profile 或 PyTorch 执行跟踪。要导出 dump，请在捕获之后调用 debug_dump（需 CANN 8.5 及以上）；使用 npugraph_ex 时，设置 TORCH_COMPILE_DEBUG=1 会为每张图各写一份。</translation>
    </message>
    <message>
        <source>Observed in a replay; edges between streams are inferred.</source>
        <translation>由重放观测得到；流之间的边是推断的。</translation>
    </message>
    <message>
        <source>No times: open it together with a profile to see them.</source>
        <translation>没有耗时：与 profile 一起打开即可看到。</translation>
    </message>
    <message>
        <source>No times: no node could be joined to a profile of this run.</source>
        <translation>没有耗时：没有节点能关联到本次运行的 profile。</translation>
    </message>
    <message>
        <source>← Whole graph</source>
        <translation>← 整张图</translation>
    </message>
    <message>
        <source>Export the graph</source>
        <translation>导出图</translation>
    </message>
    <message>
        <source>Pattern files that were left out</source>
        <translation>被忽略的规则文件</translation>
    </message>
    <message>
        <source>Versions and chip are not in this data. `npulens collect` gathers them on the host.</source>
        <translation>数据中没有版本和芯片信息。可在主机上用 `npulens collect` 采集。</translation>
    </message>
    <message>
        <source>Your patterns</source>
        <translation>自定义规则</translation>
    </message>
    <message>
        <source>Topics</source>
        <translation>专题</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Catalogue and other findings</source>
        <translation>规则目录及其他诊断项</translation>
    </message>
    <message>
        <source>Owner: %1</source>
        <translation>责任方：%1</translation>
    </message>
    <message>
        <source>Knowledge base</source>
        <translation>知识库</translation>
    </message>
    <message>
        <source>Id, error code, keyword or a pasted log line</source>
        <translation>id、错误码、关键词，或粘贴一行日志</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>%1 entries and %2 error codes</source>
        <translation>%1 个条目，%2 个错误码</translation>
    </message>
    <message>
        <source>Try fewer words, an error code such as `107030`, or an id such as `T-002`.</source>
        <translation>试试减少关键词，或输入 `107030` 这样的错误码、`T-002` 这样的 id。</translation>
    </message>
    <message>
        <source>How it is detected</source>
        <translation>检测方式</translation>
    </message>
    <message>
        <source>Nearest real code</source>
        <translation>最接近的真实错误码</translation>
    </message>
    <message>
        <source>Seen with</source>
        <translation>常见于</translation>
    </message>
    <message>
        <source>All files, by time</source>
        <translation>所有文件（按时间）</translation>
    </message>
    <message>
        <source>All levels</source>
        <translation>所有级别</translation>
    </message>
    <message>
        <source>Info and up</source>
        <translation>信息及以上</translation>
    </message>
    <message>
        <source>Warning and up</source>
        <translation>警告及以上</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>All modules</source>
        <translation>所有模块</translation>
    </message>
    <message>
        <source>All processes</source>
        <translation>所有进程</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Show all lines</source>
        <translation>显示所有行</translation>
    </message>
    <message>
        <source>Ctrl+click to read more</source>
        <translation>Ctrl+单击查看详情</translation>
    </message>
    <message>
        <source>No logs in this data</source>
        <translation>数据中没有日志</translation>
    </message>
    <message>
        <source>Save the job&apos;s output and CANN&apos;s logs in one folder, and open that folder.</source>
        <translation>请把作业的输出和 CANN 日志保存到同一个目录，再打开该目录。</translation>
    </message>
    <message>
        <source>Fold</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Wrap</source>
        <translation>换行</translation>
    </message>
    <message>
        <source>Wrap long lines (W)</source>
        <translation>长行自动换行（W）</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>跟踪</translation>
    </message>
    <message>
        <source>Logs that were unpacked or converted cannot be followed</source>
        <translation>经过解压或转码的日志无法跟踪</translation>
    </message>
    <message>
        <source>Show the lines of each module by level</source>
        <translation>按级别显示各模块的行数</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Matching lines</source>
        <translation>匹配的行</translation>
    </message>
    <message>
        <source>The selection is too large: its first %1 lines were copied.</source>
        <translation>所选内容过多：已复制前 %1 行。</translation>
    </message>
    <message>
        <source>These logs have no time stamps, so no line can be matched to that time.</source>
        <translation>这些日志没有时间戳，无法找到该时刻对应的行。</translation>
    </message>
    <message>
        <source>The logs and the profile are not aligned in time. Give the logs&apos; zone with --utc-offset.</source>
        <translation>日志与 profile 的时间未对齐。请用 --utc-offset 指定日志的时区。</translation>
    </message>
    <message>
        <source>That line is no longer in %1.</source>
        <translation>%1 中已没有该行。</translation>
    </message>
    <message>
        <source>Go to line</source>
        <translation>转到行</translation>
    </message>
    <message>
        <source>Line of %1</source>
        <translation>%1 的行号</translation>
    </message>
    <message>
        <source>The logs have no lines.</source>
        <translation>日志中没有内容。</translation>
    </message>
    <message>
        <source>No line passes these filters.</source>
        <translation>没有符合筛选条件的行。</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>No line matches.</source>
        <translation>没有匹配的行。</translation>
    </message>
    <message>
        <source>No line that passes the filters matches.</source>
        <translation>符合筛选条件的行中没有匹配项。</translation>
    </message>
    <message>
        <source>A new log file has appeared. Reload to include it.</source>
        <translation>出现了新的日志文件。重新加载即可纳入。</translation>
    </message>
    <message>
        <source>%1 has vanished or can no longer be read.</source>
        <translation>%1 已消失或无法再读取。</translation>
    </message>
    <message>
        <source>%1 was cut short or rotated. This is what it holds now; reload to diagnose that.</source>
        <translation>%1 已被截断或轮转。这里显示的是它现在的内容；重新加载即可对其诊断。</translation>
    </message>
    <message>
        <source>line %1 of %2</source>
        <translation>第 %1 行，共 %2 行</translation>
    </message>
    <message>
        <source>indexing %1</source>
        <translation>正在建立索引 %1</translation>
    </message>
    <message>
        <source>%1 of %2 lines shown</source>
        <translation>显示 %1 行，共 %2 行</translation>
    </message>
    <message>
        <source>%1 line</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 lines</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>Explain the selection</source>
        <translation>解释所选内容</translation>
    </message>
    <message>
        <source>Explain %1</source>
        <translation>解释 %1</translation>
    </message>
    <message>
        <source>Copy path and line number</source>
        <translation>复制路径和行号</translation>
    </message>
    <message>
        <source>Show the whole line</source>
        <translation>显示整行</translation>
    </message>
    <message>
        <source>Remove the mark</source>
        <translation>取消标记</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Go to line…</source>
        <translation>转到行…</translation>
    </message>
    <message>
        <source>Find the selection</source>
        <translation>查找所选内容</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>只看 %1</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>New pattern from this line…</source>
        <translation>根据此行新建规则…</translation>
    </message>
    <message>
        <source>%1 more follow. Copy the line in the log to get them.</source>
        <translation>其后还有 %1。在日志中复制该行即可得到全部内容。</translation>
    </message>
    <message>
        <source>No module stated</source>
        <translation>未标明模块</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Fatal</source>
        <translation>致命</translation>
    </message>
    <message>
        <source>Modules and levels</source>
        <translation>模块与级别</translation>
    </message>
    <message>
        <source>Matches on the left; findings and marks on the right</source>
        <translation>左侧为匹配项；右侧为诊断项和标记</translation>
    </message>
    <message>
        <source>New pattern</source>
        <translation>新建规则</translation>
    </message>
    <message>
        <source>Lines that match become a finding, in this run and in later ones.</source>
        <translation>匹配的行会成为诊断项，对本次及以后的运行都生效。</translation>
    </message>
    <message>
        <source>Any phase</source>
        <translation>任意阶段</translation>
    </message>
    <message>
        <source>A few words for the list of hits</source>
        <translation>几个字即可，显示在命中列表中</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>日志行</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>An RE2 expression, searched within each line</source>
        <translation>RE2 表达式，在每一行内搜索</translation>
    </message>
    <message>
        <source>A failure, which can be the first cause</source>
        <translation>故障（可作为首因）</translation>
    </message>
    <message>
        <source>A warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>A note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>A match is</source>
        <translation>匹配后视为</translation>
    </message>
    <message>
        <source>One step on each line, the cheapest first</source>
        <translation>每行一步，代价最小的放在最前</translation>
    </message>
    <message>
        <source>This would match every line.</source>
        <translation>该表达式会匹配所有行。</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>正在统计…</translation>
    </message>
    <message>
        <source>Matches no line of this run.</source>
        <translation>在本次运行中没有匹配的行。</translation>
    </message>
    <message>
        <source>Matches %1 in %2.</source>
        <translation>匹配 %2中的 %1。</translation>
    </message>
    <message>
        <source>Matches %1 in %2, but not the line above.</source>
        <translation>匹配 %2中的 %1，但不匹配上面这一行。</translation>
    </message>
    <message>
        <source>no longer in the file</source>
        <translation>文件中已不存在</translation>
    </message>
    <message>
        <source>… %1 more</source>
        <translation>… 还有 %1</translation>
    </message>
    <message>
        <source>%1 earlier state</source>
        <translation>此前刷新 %1 次</translation>
    </message>
    <message>
        <source>%1 earlier states</source>
        <translation>此前刷新 %1 次</translation>
    </message>
    <message>
        <source>%1 line folded</source>
        <translation>已折叠 %1 行</translation>
    </message>
    <message>
        <source>%1 lines folded</source>
        <translation>已折叠 %1 行</translation>
    </message>
    <message>
        <source>Match case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Regular expression (RE2)</source>
        <translation>正则表达式（RE2）</translation>
    </message>
    <message>
        <source>Find in the logs</source>
        <translation>在日志中查找</translation>
    </message>
    <message>
        <source>Previous match (Shift+N)</source>
        <translation>上一个匹配（Shift+N）</translation>
    </message>
    <message>
        <source>Next match (N)</source>
        <translation>下一个匹配（N）</translation>
    </message>
    <message>
        <source>Searching… %1</source>
        <translation>正在搜索… %1</translation>
    </message>
    <message>
        <source>%1 matching line</source>
        <translation>%1 行匹配</translation>
    </message>
    <message>
        <source>%1 matching lines</source>
        <translation>%1 行匹配</translation>
    </message>
    <message>
        <source>Memory over time</source>
        <translation>内存随时间的变化</translation>
    </message>
    <message>
        <source>Memory over time is not in this data.
Profile with profile_memory=True, or log with TORCH_NPU_LOGS=+memory.</source>
        <translation>数据中没有内存随时间的变化。
请用 profile_memory=True 采集 profile，或用 TORCH_NPU_LOGS=+memory 记录日志。</translation>
    </message>
    <message>
        <source>reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>peak %1</source>
        <translation>峰值 %1</translation>
    </message>
    <message>
        <source>device %1</source>
        <translation>设备 %1</translation>
    </message>
    <message>
        <source>time since the first record</source>
        <translation>距第一条记录的时间</translation>
    </message>
    <message>
        <source>record number (the log has no time stamps)</source>
        <translation>记录序号（日志没有时间戳）</translation>
    </message>
    <message>
        <source>%1 allocated</source>
        <translation>已分配 %1</translation>
    </message>
    <message>
        <source>No memory records in this data</source>
        <translation>数据中没有内存记录</translation>
    </message>
    <message>
        <source>Run the job with TORCH_NPU_LOGS=+memory and open its log, or record a profile with profile_memory=True.</source>
        <translation>请设置 TORCH_NPU_LOGS=+memory 运行作业并打开其日志，或用 profile_memory=True 采集 profile。</translation>
    </message>
    <message>
        <source>Asked for by</source>
        <translation>申请方</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>At µs</source>
        <translation>时刻 µs</translation>
    </message>
    <message>
        <source>Since the first record.</source>
        <translation>从第一条记录算起。</translation>
    </message>
    <message>
        <source>Held µs</source>
        <translation>持有 µs</translation>
    </message>
    <message>
        <source>A dash: its release is not in this data.</source>
        <translation>短横线表示数据中没有它的释放记录。</translation>
    </message>
    <message>
        <source>Largest blocks</source>
        <translation>最大的内存块</translation>
    </message>
    <message>
        <source>Not in this data. A profile&apos;s operator_memory.csv lists them.</source>
        <translation>数据中没有。profile 的 operator_memory.csv 会列出它们。</translation>
    </message>
    <message>
        <source>%1 record of PyTorch&apos;s allocator</source>
        <translation>PyTorch 分配器的 %1 条记录</translation>
    </message>
    <message>
        <source>%1 records of PyTorch&apos;s allocator</source>
        <translation>PyTorch 分配器的 %1 条记录</translation>
    </message>
    <message>
        <source>%1, of which the peak is %2</source>
        <translation>%1，峰值占 %2</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>Go to the peak</source>
        <translation>转到峰值</translation>
    </message>
    <message>
        <source>Size not stated</source>
        <translation>未给出大小</translation>
    </message>
    <message>
        <source>%1 failed allocation</source>
        <translation>%1 次分配失败</translation>
    </message>
    <message>
        <source>%1 failed allocations</source>
        <translation>%1 次分配失败</translation>
    </message>
    <message>
        <source>None about memory.</source>
        <translation>没有与内存相关的诊断项。</translation>
    </message>
    <message>
        <source>None about memory. The checks against the device&apos;s size did not run, since it is not in this data.</source>
        <translation>没有与内存相关的诊断项。数据中没有设备内存大小，因此未做与之相关的检查。</translation>
    </message>
    <message>
        <source>The selected call, else the longest.</source>
        <translation>所选的调用；未选择时为耗时最长的一次。</translation>
    </message>
    <message>
        <source>call number, profile by profile</source>
        <translation>调用序号（按 profile 依次排列）</translation>
    </message>
    <message>
        <source>call number</source>
        <translation>调用序号</translation>
    </message>
    <message>
        <source>Device kernels</source>
        <translation>设备 kernel</translation>
    </message>
    <message>
        <source>Host operators</source>
        <translation>主机算子</translation>
    </message>
    <message>
        <source>Runtime calls</source>
        <translation>运行时调用</translation>
    </message>
    <message>
        <source>No operators in this data</source>
        <translation>数据中没有算子</translation>
    </message>
    <message>
        <source>Operator times come from a profile. Level1 adds each kernel&apos;s type, shapes and core.</source>
        <translation>算子耗时来自 profile。Level1 还会给出每个 kernel 的类型、形状和所用的核。</translation>
    </message>
    <message>
        <source>Kind of operator</source>
        <translation>算子类别</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By shape</source>
        <translation>按形状</translation>
    </message>
    <message>
        <source>Filter operators</source>
        <translation>筛选算子</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Without the operators that it calls; for a collective, without the kernels that carry it out.</source>
        <translation>不含它调用的算子；对集合通信而言，不含执行它的 kernel。</translation>
    </message>
    <message>
        <source>Of the self time of all rows.</source>
        <translation>占所有行自身耗时之和的比例。</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>The busiest pipeline, by the ratios in kernel_details.csv.</source>
        <translation>最繁忙的流水线，依据 kernel_details.csv 中的占比。</translation>
    </message>
    <message>
        <source>%1 call, %2 in all</source>
        <translation>%1 次调用，共 %2</translation>
    </message>
    <message>
        <source>%1 calls, %2 in all</source>
        <translation>%1 次调用，共 %2</translation>
    </message>
    <message>
        <source>A replay runs nothing on the host. Choose the device kernels to see what is in this graph.</source>
        <translation>重放不在主机上执行算子。选择“设备 kernel”可查看该图的内容。</translation>
    </message>
    <message>
        <source>None ran in this part of the run.</source>
        <translation>这一范围内没有算子运行。</translation>
    </message>
    <message>
        <source>%1 of %2 rows match</source>
        <translation>%2 行中有 %1 行匹配</translation>
    </message>
    <message>
        <source>Part of the run</source>
        <translation>统计范围</translation>
    </message>
    <message>
        <source>Counts only one graph or step, or the range that is selected on the timeline.</source>
        <translation>只统计一张图、一个 step，或时间线上选定的范围。</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>全程</translation>
    </message>
    <message>
        <source>Selected %1</source>
        <translation>所选范围 %1</translation>
    </message>
    <message>
        <source>Double-click to see the first of these on the timeline.</source>
        <translation>双击可在时间线上查看其中的第一个。</translation>
    </message>
    <message>
        <source>Click to select the first of these; the Replays tab then follows it across all replays.</source>
        <translation>单击选中其中的第一个；“重放”页签随后会显示它在每次重放中的耗时。</translation>
    </message>
    <message>
        <source>%1, %2 × the median</source>
        <translation>%1，是中位数的 %2 倍</translation>
    </message>
    <message>
        <source>Where this replay lost its time</source>
        <translation>这次重放慢在哪里</translation>
    </message>
    <message>
        <source>its duration is not known</source>
        <translation>耗时未知</translation>
    </message>
    <message>
        <source>Only a part of this replay is in the data, so it is left out of the statistics.</source>
        <translation>数据中只有这次重放的一部分，因此未计入统计。</translation>
    </message>
    <message>
        <source>%1, the median</source>
        <translation>%1，即中位数</translation>
    </message>
    <message>
        <source>This is the median replay, against which the others are measured.</source>
        <translation>这是耗时居中的那次重放，其他重放以它为基准。</translation>
    </message>
    <message>
        <source>No kernel or gap differs from the median replay.</source>
        <translation>各 kernel 和空隙都与耗时居中的重放没有差别。</translation>
    </message>
    <message>
        <source>Where this replay gained its time</source>
        <translation>这次重放快在哪里</translation>
    </message>
    <message>
        <source>%1; most is lost in %2 (%3)</source>
        <translation>%1；损失最多的是 %2（%3）</translation>
    </message>
    <message>
        <source>What makes the tail</source>
        <translation>长尾的来源</translation>
    </message>
    <message>
        <source>No replay is slower than the median.</source>
        <translation>没有比中位数更慢的重放。</translation>
    </message>
    <message>
        <source>%1 replay, %2</source>
        <translation>%1 次重放，%2</translation>
    </message>
    <message>
        <source>%1 replays, %2 each</source>
        <translation>%1 次重放，每次 %2</translation>
    </message>
    <message>
        <source>A replay&apos;s device time comes from a profile. Record a few steps with torch_npu&apos;s profiler, and open its folder together with the logs.</source>
        <translation>重放的设备耗时来自 profile。请用 torch_npu 的 profiler 采集几个 step，再把其目录与日志一起打开。</translation>
    </message>
    <message>
        <source>The profile holds only raw files. The Inputs tab gives the command that analyses them.</source>
        <translation>该 profile 只有原始文件。解析命令见“输入”页签。</translation>
    </message>
    <message>
        <source>The profile shows no graph launch. Either the job ran eagerly, or the profile lacks trace_view.json and task_time.csv, which tell replays apart.</source>
        <translation>profile 中没有图的下发。要么作业以 eager 模式运行，要么 profile 缺少用于区分重放的 trace_view.json 和 task_time.csv。</translation>
    </message>
    <message>
        <source>Time to show</source>
        <translation>要显示的耗时</translation>
    </message>
    <message>
        <source>Leave out warm-up</source>
        <translation>排除预热</translation>
    </message>
    <message>
        <source>Leaves out the first %1 replays of a graph that has %2 or more, else only the first.</source>
        <translation>重放达到 %2 次的图排除前 %1 次，其余的图只排除第一次。</translation>
    </message>
    <message>
        <source>Times of one replay</source>
        <translation>单次重放的各项耗时</translation>
    </message>
    <message>
        <source>P50 of each</source>
        <translation>各项的 P50</translation>
    </message>
    <message>
        <source>Back to whole replays</source>
        <translation>返回整次重放</translation>
    </message>
    <message>
        <source>Replay #%1</source>
        <translation>重放 #%1</translation>
    </message>
    <message>
        <source>Slowest replay, #%1</source>
        <translation>最慢的重放 #%1</translation>
    </message>
    <message>
        <source>%1 #%2 in each replay</source>
        <translation>每次重放中的 %1 #%2</translation>
    </message>
    <message>
        <source>Replays of %1</source>
        <translation>%1 的重放</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Waiting is not in this data: it needs profiles of the same steps with collectives, at Level1.</source>
        <translation>数据中没有等待信息：需要各 rank 以 Level1 采集相同的 step，且其中含有集合通信。</translation>
    </message>
    <message>
        <source>No rank keeps the others waiting.</source>
        <translation>没有 rank 让其他 rank 等待。</translation>
    </message>
    <message>
        <source>The others wait most for %1: %2 each, which is %3 of the profiled time.</source>
        <translation>其他 rank 等待 %1 最久：各等待 %2，占采集时长的 %3。</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Kernels µs</source>
        <translation>Kernel µs</translation>
    </message>
    <message>
        <source>While its kernels ran.</source>
        <translation>其 kernel 运行的时间。</translation>
    </message>
    <message>
        <source>Waited µs</source>
        <translation>等待 µs</translation>
    </message>
    <message>
        <source>For other ranks, in all.</source>
        <translation>等待其他 rank 的总时长。</translation>
    </message>
    <message>
        <source>Made others wait µs</source>
        <translation>让其他 rank 等待 µs</translation>
    </message>
    <message>
        <source>What one other rank waited for it, on average.</source>
        <translation>其他每个 rank 平均等待它的时长。</translation>
    </message>
    <message>
        <source>No graph replays in this data</source>
        <translation>数据中没有图重放</translation>
    </message>
    <message>
        <source>Replay #%1 of graph %2</source>
        <translation>图 %2 的重放 #%1</translation>
    </message>
    <message>
        <source>Steps and cycles</source>
        <translation>Step 与周期</translation>
    </message>
    <message>
        <source>Fewer than two ranks are profiled</source>
        <translation>采集的 rank 不足两个</translation>
    </message>
    <message>
        <source>To see which rank keeps the others waiting, profile the same steps on every rank at Level1, and open the folder that holds all their profiles.</source>
        <translation>要找出哪个 rank 让其他 rank 等待，请在每个 rank 上以 Level1 采集相同的 step，再打开包含全部 profile 的目录。</translation>
    </message>
    <message>
        <source>Missing from the profile</source>
        <translation>profile 中缺失</translation>
    </message>
    <message>
        <source>Not in the schedule</source>
        <translation>不在 schedule 中</translation>
    </message>
    <message>
        <source>The profile has no steps to place in its schedule.</source>
        <translation>profile 中没有可对应到 schedule 的 step。</translation>
    </message>
    <message>
        <source>The schedule is not in this data. torch_npu writes it to profiler_info.json when the profiler is given one.</source>
        <translation>数据中没有 schedule。给 profiler 传入 schedule 后，torch_npu 会把它写入 profiler_info.json。</translation>
    </message>
    <message>
        <source>Replays by graph</source>
        <translation>各图的重放</translation>
    </message>
    <message>
        <source>What the durations were taken from. Different measures cannot be compared.</source>
        <translation>耗时的取值来源。不同口径之间不可比。</translation>
    </message>
    <message>
        <source>Complete replays. One that the profile&apos;s edge cuts is left out.</source>
        <translation>完整的重放。被 profile 边界截断的不计入。</translation>
    </message>
    <message>
        <source>Collectives that no kernel overlaps.</source>
        <translation>未被 kernel 掩盖的集合通信。</translation>
    </message>
    <message>
        <source>Nothing runs while the host updates a graph.</source>
        <translation>主机更新图期间，设备上没有任务运行。</translation>
    </message>
    <message>
        <source>%1, not as scheduled</source>
        <translation>%1，与 schedule 不符</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profile</translation>
    </message>
    <message>
        <source>Step no.</source>
        <translation>Step 序号</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Schedule</translation>
    </message>
    <message>
        <source>Device work is not in this data. Profile with the NPU among the activities.</source>
        <translation>数据中没有设备任务。采集 profile 时请在 activities 中加入 NPU。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>Steps of %1</source>
        <translation>%1 的 step</translation>
    </message>
    <message>
        <source>Step times need trace_view.json, a schedule and calls to prof.step().</source>
        <translation>step 耗时需要 trace_view.json、schedule 以及对 prof.step() 的调用。</translation>
    </message>
    <message>
        <source>step number (time on the host)</source>
        <translation>step 序号（主机耗时）</translation>
    </message>
    <message>
        <source>Device time in step %1</source>
        <translation>step %1 的设备耗时</translation>
    </message>
    <message>
        <source>Page %1 of %2</source>
        <translation>第 %1 页，共 %2 页</translation>
    </message>
    <message>
        <source>Why did this job fail or slow down in Ascend NPU graph mode?</source>
        <translation>作业为何在昇腾 NPU 图模式下失败或变慢？</translation>
    </message>
    <message>
        <source>vLLM, SGLang and xLLM servers, CANN plog, torch_npu and PyTorch</source>
        <translation>vLLM、SGLang、xLLM 服务，CANN plog，torch_npu 和 PyTorch</translation>
    </message>
    <message>
        <source>*_ascend_pt folders, msprof exports, and Kineto traces</source>
        <translation>*_ascend_pt 目录、msprof 导出文件和 Kineto trace</translation>
    </message>
    <message>
        <source>debug_dump JSON, execution traces, node-link JSON and CUDA DOT</source>
        <translation>debug_dump JSON、执行跟踪、node-link JSON 和 CUDA DOT</translation>
    </message>
    <message>
        <source>Reading %1</source>
        <translation>正在读取 %1</translation>
    </message>
    <message>
        <source>Finding the files…</source>
        <translation>正在查找文件…</translation>
    </message>
    <message>
        <source>Diagnosing…</source>
        <translation>正在诊断…</translation>
    </message>
    <message>
        <source>Open folder…</source>
        <translation>打开目录…</translation>
    </message>
    <message>
        <source>Open files…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Try the demo (synthetic)</source>
        <translation>试用演示（合成数据）</translation>
    </message>
    <message>
        <source>Drop a run here</source>
        <translation>把运行数据拖到这里</translation>
    </message>
    <message>
        <source>A folder, files or an archive. Nothing leaves this machine.</source>
        <translation>目录、文件或压缩包均可。数据不会离开本机。</translation>
    </message>
    <message>
        <source>Recent runs</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>%1 span</source>
        <translation>%1 个区间</translation>
    </message>
    <message>
        <source>%1 spans</source>
        <translation>%1 个区间</translation>
    </message>
    <message>
        <source>←  %1, %2 earlier</source>
        <translation>←  %2 之前有 %1</translation>
    </message>
    <message>
        <source>%1, %2 later  →</source>
        <translation>%2 之后有 %1  →</translation>
    </message>
    <message>
        <source>peak in sight: %1</source>
        <translation>可见范围内的峰值：%1</translation>
    </message>
    <message>
        <source>%1 allocated · %2 reserved</source>
        <translation>已分配 %1 · 已预留 %2</translation>
    </message>
    <message>
        <source>no end</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>Click to go there, drag to choose a stretch, double-click for the whole run.</source>
        <translation>单击跳转，拖动选择一段，双击显示全程。</translation>
    </message>
    <message>
        <source>Whole run, %1</source>
        <translation>全程 %1</translation>
    </message>
    <message>
        <source>ready after %1</source>
        <translation>%1 后就绪</translation>
    </message>
    <message>
        <source>not ready after %1</source>
        <translation>%1 后仍未就绪</translation>
    </message>
    <message>
        <source>Longest silences</source>
        <translation>最长的无输出时段</translation>
    </message>
    <message>
        <source>Replay times are not in this data</source>
        <translation>数据中没有重放耗时</translation>
    </message>
    <message>
        <source>Only a profile of a run in graph mode has them. Select a slice or drag out a range to see its details here.</source>
        <translation>只有图模式下采集的 profile 才有。选中一个片段或拖出一个范围，即可在此查看详情。</translation>
    </message>
    <message>
        <source>%1 · P50 %2 · P99 %3 (%4, graph %5)</source>
        <translation>%1 · P50 %2 · P99 %3（%4，图 %5）</translation>
    </message>
    <message>
        <source>%1 without an end</source>
        <translation>%1 个未结束</translation>
    </message>
    <message>
        <source>times not in this data</source>
        <translation>数据中没有耗时</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Sum µs</source>
        <translation>合计 µs</translation>
    </message>
    <message>
        <source>Show in Operators</source>
        <translation>在“算子”中显示</translation>
    </message>
    <message>
        <source>Range of %1</source>
        <translation>范围 %1</translation>
    </message>
    <message>
        <source>Nothing ran in it.</source>
        <translation>该范围内没有任务运行。</translation>
    </message>
    <message>
        <source>Double-click a row for its longest slice.</source>
        <translation>双击某一行可查看其中最长的片段。</translation>
    </message>
    <message>
        <source>Stream, task</source>
        <translation>流、任务</translation>
    </message>
    <message>
        <source>Show in the graph</source>
        <translation>在图中显示</translation>
    </message>
    <message>
        <source>It has no end in this data.</source>
        <translation>数据中没有它的结束记录。</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Find a kernel, operator or graph</source>
        <translation>查找 kernel、算子或图</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一个</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
    <message>
        <source>%1: busy %2 of the time</source>
        <translation>%1：%2 的时间处于忙碌</translation>
    </message>
    <message>
        <source>Unpin lane</source>
        <translation>取消置顶</translation>
    </message>
    <message>
        <source>Pin lane</source>
        <translation>置顶泳道</translation>
    </message>
    <message>
        <source>Go to lane…</source>
        <translation>转到泳道…</translation>
    </message>
    <message>
        <source>Fold all processes</source>
        <translation>折叠所有进程</translation>
    </message>
    <message>
        <source>Unfold all processes</source>
        <translation>展开所有进程</translation>
    </message>
    <message>
        <source>Zoom to selection</source>
        <translation>缩放到所选内容</translation>
    </message>
    <message>
        <source>Mark or unmark selection</source>
        <translation>标记或取消标记所选内容</translation>
    </message>
    <message>
        <source>Go to the mark at %1</source>
        <translation>转到 %1 处的标记</translation>
    </message>
    <message>
        <source>Undo zoom</source>
        <translation>撤销缩放</translation>
    </message>
    <message>
        <source>Show the whole run</source>
        <translation>显示全程</translation>
    </message>
    <message>
        <source>The timeline cannot be drawn</source>
        <translation>无法绘制时间线</translation>
    </message>
    <message>
        <source>No timeline in this data</source>
        <translation>数据中没有时间线</translation>
    </message>
    <message>
        <source>A timeline needs a profile (an *_ascend_pt folder), or a log with time stamps that tells of compile, capture or replay. To log those, start the job with:</source>
        <translation>时间线需要 profile（*_ascend_pt 目录），或带时间戳且记录了编译、捕获或重放的日志。要记录这些日志，请这样启动作业：</translation>
    </message>
    <message>
        <source>Logs and profiles are not aligned: the logs&apos; time zone is unknown, so the profiles are drawn after them. Set it in the menu or with --utc-offset.</source>
        <translation>日志与 profile 未对齐：日志的时区未知，因此 profile 画在日志之后。可在菜单中或用 --utc-offset 设置时区。</translation>
    </message>
    <message>
        <source>Print JSON.</source>
        <translation>输出 JSON。</translation>
    </message>
    <message>
        <source>Exit with 1 on a finding at least this severe.</source>
        <translation>有诊断项达到该严重程度时，退出码为 1。</translation>
    </message>
    <message>
        <source>--fail-on takes error or warning.</source>
        <translation>--fail-on 的取值为 error 或 warning。</translation>
    </message>
    <message>
        <source>Name at least one file or folder, or - for standard input.</source>
        <translation>请至少指定一个文件或目录，或用 - 表示标准输入。</translation>
    </message>
    <message>
        <source>Print the diagnosis of a run.</source>
        <translation>输出一次运行的诊断结果。</translation>
    </message>
    <message>
        <source>Save a case, filled in from a run&apos;s verdict and the options.</source>
        <translation>保存案例，内容取自某次运行的结论和各选项。</translation>
    </message>
    <message>
        <source>List the cases by phase.</source>
        <translation>按阶段列出案例。</translation>
    </message>
    <message>
        <source>List those that resemble a run&apos;s verdict.</source>
        <translation>列出与某次运行的结论相似的案例。</translation>
    </message>
    <message>
        <source>Print cases.</source>
        <translation>显示案例。</translation>
    </message>
    <message>
        <source>Change the fields that the options give.</source>
        <translation>修改选项所指定的字段。</translation>
    </message>
    <message>
        <source>Delete cases.</source>
        <translation>删除案例。</translation>
    </message>
    <message>
        <source>Write those cases, or all, as Markdown.</source>
        <translation>把指定的或全部案例导出为 Markdown。</translation>
    </message>
    <message>
        <source>What was seen; its first line is the title.</source>
        <translation>观察到的现象；第一行作为标题。</translation>
    </message>
    <message>
        <source>load, compile, warmup, capture, replay, update or none; for list and export, only that phase.</source>
        <translation>load、compile、warmup、capture、replay、update 或 none；用于 list 和 export 时表示只取该阶段。</translation>
    </message>
    <message>
        <source>L0 to L5, op-plugin or none.</source>
        <translation>L0 至 L5、op-plugin 或 none。</translation>
    </message>
    <message>
        <source>Why it happened.</source>
        <translation>问题的原因。</translation>
    </message>
    <message>
        <source>What helped.</source>
        <translation>有效的解决办法。</translation>
    </message>
    <message>
        <source>Pattern ids, with commas between them.</source>
        <translation>规则 id，以逗号分隔。</translation>
    </message>
    <message>
        <source>The log line that stated the cause.</source>
        <translation>指明原因的那行日志。</translation>
    </message>
    <message>
        <source>Chip and versions.</source>
        <translation>芯片和版本。</translation>
    </message>
    <message>
        <source>For export: the file, instead of standard output.</source>
        <translation>用于 export：写入该文件，而非标准输出。</translation>
    </message>
    <message>
        <source>--%1 takes %2 or none.</source>
        <translation>--%1 的取值为 %2 或 none。</translation>
    </message>
    <message>
        <source>A case needs a symptom: give --symptom, or the path of a run that has a finding.</source>
        <translation>案例必须有现象：请提供 --symptom，或一次有诊断项的运行的路径。</translation>
    </message>
    <message>
        <source>No cases. `npulens case add PATH` saves one.</source>
        <translation>还没有案例。可用 `npulens case add PATH` 保存。</translation>
    </message>
    <message>
        <source>No case resembles this run.</source>
        <translation>没有与本次运行相似的案例。</translation>
    </message>
    <message>
        <source>There is no case to export.</source>
        <translation>没有可导出的案例。</translation>
    </message>
    <message>
        <source>Say what to do: add, list, similar, show, edit, remove or export.</source>
        <translation>请指定操作：add、list、similar、show、edit、remove 或 export。</translation>
    </message>
    <message>
        <source>Usage: npulens case %1 %2</source>
        <translation>用法：npulens case %1 %2</translation>
    </message>
    <message>
        <source>Keep and look up solved problems.</source>
        <translation>保存和查找已解决的问题。</translation>
    </message>
    <message>
        <source>The job&apos;s own logs, profiles and dumps.</source>
        <translation>作业自己的日志、profile 和 dump。</translation>
    </message>
    <message>
        <source>Query only this NPU, by its id in npu-smi. May be repeated.</source>
        <translation>只查询该 NPU（npu-smi 中的 id）。可重复指定。</translation>
    </message>
    <message>
        <source>Take plog and driver logs of this many hours (24).</source>
        <translation>采集最近多少小时的 plog 和驱动日志（默认 24）。</translation>
    </message>
    <message>
        <source>Name the bundle with -o FILE.tar.gz.</source>
        <translation>请用 -o FILE.tar.gz 指定诊断包。</translation>
    </message>
    <message>
        <source>--since takes a whole number of hours, 1 or more.</source>
        <translation>--since 的取值为整数小时数，至少为 1。</translation>
    </message>
    <message>
        <source>--device takes the id of one NPU, such as 0.</source>
        <translation>--device 的取值为一个 NPU 的 id，如 0。</translation>
    </message>
    <message>
        <source>Redirect standard output, or name the bundle with -o FILE.tar.gz.</source>
        <translation>请重定向标准输出，或用 -o FILE.tar.gz 指定诊断包。</translation>
    </message>
    <message>
        <source>the bundle</source>
        <translation>诊断包</translation>
    </message>
    <message>
        <source>Gather device state, logs and versions into one bundle.</source>
        <translation>把设备状态、日志和版本信息打成一个诊断包。</translation>
    </message>
    <message>
        <source>Reading… %1%</source>
        <translation>正在读取… %1%</translation>
    </message>
    <message>
        <source>Nothing readable in %1.</source>
        <translation>%1 中没有可读取的内容。</translation>
    </message>
    <message>
        <source>Cannot write the result: %1.</source>
        <translation>无法写入结果：%1。</translation>
    </message>
    <message>
        <source>--patterns: %1 is not a folder.</source>
        <translation>--patterns：%1 不是目录。</translation>
    </message>
    <message>
        <source>--vector-cores takes a whole number above 0.</source>
        <translation>--vector-cores 的取值为正整数。</translation>
    </message>
    <message>
        <source>The time zone of the logs, such as +08:00, to align them with profiles.</source>
        <translation>日志的时区，如 +08:00，用于与 profile 对齐。</translation>
    </message>
    <message>
        <source>The device&apos;s vector cores, for the deadlock check of dumps.</source>
        <translation>设备的 vector 核数，用于 dump 的死锁检查。</translation>
    </message>
    <message>
        <source>--utc-offset takes hours and minutes, such as +8 or -05:30.</source>
        <translation>--utc-offset 的取值为小时和分钟，如 +8 或 -05:30。</translation>
    </message>
    <message>
        <source>The earlier run: a file, a folder or an archive.</source>
        <translation>较早的那次运行：文件、目录或压缩包。</translation>
    </message>
    <message>
        <source>The run to judge. With --pair it may be left out, to compare within one run.</source>
        <translation>待判定的运行。使用 --pair 时可省略，即在同一次运行内对比。</translation>
    </message>
    <message>
        <source>--fail-on takes slower.</source>
        <translation>--fail-on 的取值为 slower。</translation>
    </message>
    <message>
        <source>Name two runs: the baseline, then the candidate.</source>
        <translation>请指定两次运行：先基线，后候选。</translation>
    </message>
    <message>
        <source>The verdict is inconclusive, which does not trip --fail-on.</source>
        <translation>结论为无法判定，不会触发 --fail-on。</translation>
    </message>
    <message>
        <source>Say whether a run got slower than another, and because of what.</source>
        <translation>判断一次运行是否比另一次慢，以及慢在哪里。</translation>
    </message>
    <message>
        <source>The smallest change that counts, in percent. The default is 5.</source>
        <translation>视为有变化的最小幅度（百分比），默认为 5。</translation>
    </message>
    <message>
        <source>Judge only this graph of the baseline against this one of the candidate. May be repeated.</source>
        <translation>只对比基线的这张图与候选的这张图。可重复指定。</translation>
    </message>
    <message>
        <source>--threshold takes a percentage that is not negative, such as 5 or 2.5.</source>
        <translation>--threshold 的取值为非负的百分数，如 5 或 2.5。</translation>
    </message>
    <message>
        <source>Also capture and replay a tiny graph on the first visible device.</source>
        <translation>同时在第一个可见设备上捕获并重放一张小图。</translation>
    </message>
    <message>
        <source>%1 takes no paths.</source>
        <translation>%1 不接受路径参数。</translation>
    </message>
    <message>
        <source>Check whether this machine is ready for graph mode.</source>
        <translation>检查本机是否具备使用图模式的条件。</translation>
    </message>
    <message>
        <source>A pattern id, kind, error code, API name, keyword or log line.</source>
        <translation>规则 id、类别、错误码、API 名称、关键词或一行日志。</translation>
    </message>
    <message>
        <source>List every entry instead.</source>
        <translation>改为列出所有条目。</translation>
    </message>
    <message>
        <source>Give either a term, such as T-002, 107030 or capture_begin, or --list.</source>
        <translation>请提供一个查询词（如 T-002、107030 或 capture_begin），或使用 --list。</translation>
    </message>
    <message>
        <source>The knowledge base has nothing on &quot;%1&quot;. `npulens explain --list` names its entries.</source>
        <translation>知识库中没有关于“%1”的内容。`npulens explain --list` 可列出所有条目。</translation>
    </message>
    <message>
        <source>Look up a pattern, an error code or a keyword.</source>
        <translation>查询规则、错误码或关键词。</translation>
    </message>
    <message>
        <source>Serve a coding assistant over the Model Context Protocol.</source>
        <translation>通过 Model Context Protocol 为编程助手提供服务。</translation>
    </message>
    <message>
        <source>The file to write. Its ending picks the format: .html, .md, .pdf or .json.</source>
        <translation>要写入的文件。格式由扩展名决定：.html、.md、.pdf 或 .json。</translation>
    </message>
    <message>
        <source>Report the comparison with this earlier run.</source>
        <translation>报告与这次较早运行的对比结果。</translation>
    </message>
    <message>
        <source>Your own notes, placed after the overview.</source>
        <translation>你自己的备注，置于概览之后。</translation>
    </message>
    <message>
        <source>Parts to leave out, separated by commas: %1.</source>
        <translation>要省略的部分，以逗号分隔：%1。</translation>
    </message>
    <message>
        <source>A report has no part named %1. Its parts are: %2.</source>
        <translation>报告中没有名为 %1 的部分。可用的有：%2。</translation>
    </message>
    <message>
        <source>Name the file to write with -o. It must end in .html, .md, .pdf or .json.</source>
        <translation>请用 -o 指定要写入的文件，扩展名须为 .html、.md、.pdf 或 .json。</translation>
    </message>
    <message>
        <source>This build has no window, and so cannot draw a PDF. Write .html and print it from a browser.</source>
        <translation>此构建不含窗口，无法生成 PDF。请导出 .html 后用浏览器打印。</translation>
    </message>
    <message>
        <source>--threshold needs --baseline or --pair.</source>
        <translation>--threshold 须与 --baseline 或 --pair 一起使用。</translation>
    </message>
    <message>
        <source>Write a report as HTML, Markdown, PDF or JSON.</source>
        <translation>生成 HTML、Markdown、PDF 或 JSON 格式的报告。</translation>
    </message>
    <message>
        <source>Compare with this earlier run.</source>
        <translation>与这次较早的运行对比。</translation>
    </message>
    <message>
        <source>Open a small synthetic run.</source>
        <translation>打开一份小型合成数据。</translation>
    </message>
    <message>
        <source>The theme, instead of the remembered one.</source>
        <translation>使用该主题，而非上次记住的主题。</translation>
    </message>
    <message>
        <source>The window&apos;s size, such as 1366x768.</source>
        <translation>窗口大小，如 1366x768。</translation>
    </message>
    <message>
        <source>Draw the window once it has loaded, then exit.</source>
        <translation>加载完成后保存窗口截图并退出。</translation>
    </message>
    <message>
        <source>There is no display, so the analysis is printed.</source>
        <translation>没有图形显示环境，改为输出分析结果。</translation>
    </message>
    <message>
        <source>This build has no window, so the analysis is printed.</source>
        <translation>此构建不含窗口，改为输出分析结果。</translation>
    </message>
    <message>
        <source>No path was given: this is the synthetic demo. See --help.</source>
        <translation>未指定路径：以下是合成的演示数据。参见 --help。</translation>
    </message>
    <message>
        <source>--view: there is no tab &quot;%1&quot;. See --help.</source>
        <translation>--view：没有“%1”页签。参见 --help。</translation>
    </message>
    <message>
        <source>A comparison needs a run and a --baseline.</source>
        <translation>对比需要一次运行和 --baseline。</translation>
    </message>
    <message>
        <source>--theme takes light or dark.</source>
        <translation>--theme 的取值为 light 或 dark。</translation>
    </message>
    <message>
        <source>--size takes a width and a height, such as 1366x768.</source>
        <translation>--size 的取值为宽和高，如 1366x768。</translation>
    </message>
    <message>
        <source>Find out why a PyTorch job failed or slowed down in Ascend NPU graph mode.</source>
        <translation>查明 PyTorch 作业在昇腾 NPU 图模式下失败或变慢的原因。</translation>
    </message>
    <message>
        <source>--lang takes en or zh.</source>
        <translation>--lang 的取值为 en 或 zh。</translation>
    </message>
    <message>
        <source>Usage: %1</source>
        <translation>用法：%1</translation>
    </message>
    <message>
        <source>Commands, each with its own --help:</source>
        <translation>子命令（各有自己的 --help）：</translation>
    </message>
    <message>
        <source>Also load patterns and thresholds from this folder.</source>
        <translation>同时从该目录加载规则和阈值。</translation>
    </message>
    <message>
        <source>The language, instead of the locale&apos;s.</source>
        <translation>使用该语言，而非系统区域设置的语言。</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示本帮助。</translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation>显示版本。</translation>
    </message>
    <message>
        <source>See --help.</source>
        <translation>参见 --help。</translation>
    </message>
    <message>
        <source>Standard input carries the protocol. Name a file or folder.</source>
        <translation>标准输入已用于协议通信。请指定文件或目录。</translation>
    </message>
    <message>
        <source>Relative paths start at %1.</source>
        <translation>相对路径以 %1 为起点。</translation>
    </message>
    <message>
        <source>Nothing is known about %1.</source>
        <translation>没有关于 %1 的内容。</translation>
    </message>
    <message>
        <source>%1 ends at line %2.</source>
        <translation>%1 只有 %2 行。</translation>
    </message>
    <message>
        <source>%1 is not a log.</source>
        <translation>%1 不是日志。</translation>
    </message>
    <message>
        <source>%1 takes a string that is not empty.</source>
        <translation>%1 应为非空字符串。</translation>
    </message>
    <message>
        <source>%1 takes a list of one or more strings.</source>
        <translation>%1 应为至少含一个字符串的列表。</translation>
    </message>
    <message>
        <source>%1 takes a whole number, %2 or more.</source>
        <translation>%1 应为不小于 %2 的整数。</translation>
    </message>
    <message>
        <source>There is no argument %1.</source>
        <translation>没有 %1 这个参数。</translation>
    </message>
    <message>
        <source>Open a run&apos;s folder</source>
        <translation>打开一次运行的目录</translation>
    </message>
    <message>
        <source>Open files or an archive</source>
        <translation>打开文件或压缩包</translation>
    </message>
    <message>
        <source>The demo cannot be written: %1</source>
        <translation>无法写入演示数据：%1</translation>
    </message>
    <message>
        <source>Compare, with this as the baseline</source>
        <translation>以此为基线对比</translation>
    </message>
    <message>
        <source>Add to the open run</source>
        <translation>添加到当前运行</translation>
    </message>
    <message>
        <source>Open instead</source>
        <translation>改为打开它</translation>
    </message>
    <message>
        <source>Reading again…</source>
        <translation>正在重新读取…</translation>
    </message>
    <message>
        <source>Time zone of the logs</source>
        <translation>日志的时区</translation>
    </message>
    <message>
        <source>The offset from UTC of the host that wrote the logs:</source>
        <translation>写日志的主机相对 UTC 的时差：</translation>
    </message>
    <message>
        <source>Give hours and minutes, such as +8 or -05:30.</source>
        <translation>请输入小时和分钟，如 +8 或 -05:30。</translation>
    </message>
    <message>
        <source>Clear this list</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>Compare with…</source>
        <translation>对比…</translation>
    </message>
    <message>
        <source>Baseline folder…</source>
        <translation>基线目录…</translation>
    </message>
    <message>
        <source>Choose the baseline</source>
        <translation>选择基线</translation>
    </message>
    <message>
        <source>Baseline files or archive…</source>
        <translation>基线文件或压缩包…</translation>
    </message>
    <message>
        <source>Itself, to pair two of its graphs</source>
        <translation>与自身对比（配对其中两张图）</translation>
    </message>
    <message>
        <source>Export report…</source>
        <translation>导出报告…</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>目录…</translation>
    </message>
    <message>
        <source>Files or archive…</source>
        <translation>文件或压缩包…</translation>
    </message>
    <message>
        <source>Demo (synthetic)</source>
        <translation>演示（合成数据）</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Close run</source>
        <translation>关闭当前运行</translation>
    </message>
    <message>
        <source>My cases</source>
        <translation>我的案例</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>Time zone of the logs…</source>
        <translation>日志的时区…</translation>
    </message>
    <message>
        <source>Keys and gestures</source>
        <translation>快捷键与鼠标操作</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Press ? for keys  ·  npulens %1</source>
        <translation>按 ? 查看快捷键  ·  npulens %1</translation>
    </message>
    <message>
        <source>The files have changed since this diagnosis.</source>
        <translation>文件在本次诊断之后发生了变化。</translation>
    </message>
    <message>
        <source>The case is saved.</source>
        <translation>案例已保存。</translation>
    </message>
    <message>
        <source>Show it</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Copy summary</source>
        <translation>复制摘要</translation>
    </message>
    <message>
        <source>Copied as Markdown</source>
        <translation>已复制为 Markdown</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Open a folder, open files</source>
        <translation>打开目录、打开文件</translation>
    </message>
    <message>
        <source>Compare with a baseline</source>
        <translation>与基线对比</translation>
    </message>
    <message>
        <source>Export a report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>Switch tabs</source>
        <translation>切换页签</translation>
    </message>
    <message>
        <source>Find in this tab</source>
        <translation>在当前页签中查找</translation>
    </message>
    <message>
        <source>W, S, Ctrl+wheel</source>
        <translation>W、S、Ctrl+滚轮</translation>
    </message>
    <message>
        <source>Zoom at the pointer</source>
        <translation>以指针为中心缩放</translation>
    </message>
    <message>
        <source>A, D, Shift+drag</source>
        <translation>A、D、Shift+拖动</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Select a range</source>
        <translation>选择范围</translation>
    </message>
    <message>
        <source>Alt+drag, Shift+Z</source>
        <translation>Alt+拖动、Shift+Z</translation>
    </message>
    <message>
        <source>Zoom to a range or the selection</source>
        <translation>缩放到某个范围或所选内容</translation>
    </message>
    <message>
        <source>Centre the selection; again to fit it</source>
        <translation>居中所选内容；再按一次铺满</translation>
    </message>
    <message>
        <source>Undo zoom, whole run</source>
        <translation>撤销缩放、显示全程</translation>
    </message>
    <message>
        <source>Select a neighbouring slice</source>
        <translation>选择相邻的片段</translation>
    </message>
    <message>
        <source>Follow a flow</source>
        <translation>沿连线跳转</translation>
    </message>
    <message>
        <source>Mark the selection</source>
        <translation>标记所选内容</translation>
    </message>
    <message>
        <source>Go to a lane</source>
        <translation>转到泳道</translation>
    </message>
    <message>
        <source>Show or hide the details</source>
        <translation>显示或隐藏详情</translation>
    </message>
    <message>
        <source>Clear the selection</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>Next and previous match</source>
        <translation>下一个、上一个匹配</translation>
    </message>
    <message>
        <source>Mark the line</source>
        <translation>标记当前行</translation>
    </message>
    <message>
        <source>Previous and next mark</source>
        <translation>上一个、下一个标记</translation>
    </message>
    <message>
        <source>Go to a line</source>
        <translation>转到指定行</translation>
    </message>
    <message>
        <source>Open or fold a traceback</source>
        <translation>展开或折叠 traceback</translation>
    </message>
    <message>
        <source>Wrap long lines</source>
        <translation>长行自动换行</translation>
    </message>
    <message>
        <source>Follow a growing log</source>
        <translation>跟踪增长中的日志</translation>
    </message>
    <message>
        <source>Ctrl+wheel, Shift+↑ ↓</source>
        <translation>Ctrl+滚轮、Shift+↑ ↓</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Drag, wheel</source>
        <translation>拖动、滚轮</translation>
    </message>
    <message>
        <source>Reset the zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Copy the selected rows</source>
        <translation>复制所选行</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>graph %1 on %2</source>
        <translation>图 %1（%2）</translation>
    </message>
    <message>
        <source>Samples in the baseline and in the candidate</source>
        <translation>基线和候选各自的样本数</translation>
    </message>
    <message>
        <source>The baseline&apos;s P50</source>
        <translation>基线的 P50</translation>
    </message>
    <message>
        <source>The candidate&apos;s P50</source>
        <translation>候选的 P50</translation>
    </message>
    <message>
        <source>The change of the P50; + is slower</source>
        <translation>P50 的变化；+ 表示变慢</translation>
    </message>
    <message>
        <source>Where the true change of the P50 lies, with a confidence of 99% or more</source>
        <translation>P50 真实变化量所在的区间，置信度不低于 99%</translation>
    </message>
    <message>
        <source>Sorts by the change in calls</source>
        <translation>按调用次数的变化排序</translation>
    </message>
    <message>
        <source>+ is slower</source>
        <translation>+ 表示变慢</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在对比…</translation>
    </message>
    <message>
        <source>The runs cannot be compared</source>
        <translation>这两次运行无法对比</translation>
    </message>
    <message>
        <source>Timing</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Timelines</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Swap</source>
        <translation>互换</translation>
    </message>
    <message>
        <source>Make the candidate the baseline</source>
        <translation>把候选设为基线</translation>
    </message>
    <message>
        <source>No finding is new, and none is gone.</source>
        <translation>没有新增或消失的诊断项。</translation>
    </message>
    <message>
        <source>No line names a module.</source>
        <translation>没有标明模块的行。</translation>
    </message>
    <message>
        <source>This needs a log of each run.</source>
        <translation>需要两次运行各自的日志。</translation>
    </message>
    <message>
        <source>New: %1</source>
        <translation>新增：%1</translation>
    </message>
    <message>
        <source>Lines by level</source>
        <translation>各级别的行数</translation>
    </message>
    <message>
        <source>Not in this data. A server&apos;s log has its start-up and throughput, and a profile with profile_memory=True its memory.</source>
        <translation>数据中没有。启动耗时和吞吐来自服务日志，内存来自以 profile_memory=True 采集的 profile。</translation>
    </message>
    <message>
        <source>One value from each run, so a change may be noise</source>
        <translation>每次运行只有一个值，变化可能只是噪声</translation>
    </message>
    <message>
        <source>Neither run tells its chip or versions.</source>
        <translation>两次运行都没有芯片或版本信息。</translation>
    </message>
    <message>
        <source>%1 difference</source>
        <translation>%1 处差异</translation>
    </message>
    <message>
        <source>%1 differences</source>
        <translation>%1 处差异</translation>
    </message>
    <message>
        <source>Align the selections</source>
        <translation>对齐所选内容</translation>
    </message>
    <message>
        <source>The selections</source>
        <translation>所选内容</translation>
    </message>
    <message>
        <source>Select a replay or any other slice in each timeline first</source>
        <translation>请先在两条时间线中各选一次重放或其他片段</translation>
    </message>
    <message>
        <source>Align on</source>
        <translation>对齐到</translation>
    </message>
    <message>
        <source>%1: the median</source>
        <translation>%1：居中的一次</translation>
    </message>
    <message>
        <source>%1: the slowest</source>
        <translation>%1：最慢的一次</translation>
    </message>
    <message>
        <source>%1: the first</source>
        <translation>%1：第一次</translation>
    </message>
    <message>
        <source>The start of the run</source>
        <translation>运行的起点</translation>
    </message>
    <message>
        <source>Phase: %1</source>
        <translation>阶段：%1</translation>
    </message>
    <message>
        <source>No replays or steps to pair</source>
        <translation>没有可配对的重放或 step</translation>
    </message>
    <message>
        <source>Speed is judged from replays or steps that both runs have. Profile each run with torch_npu.profiler and a schedule that records five steps or more.</source>
        <translation>快慢依据两次运行共有的重放或 step 来判定。请用 torch_npu.profiler 分别采集，schedule 至少记录五个 step。</translation>
    </message>
    <message>
        <source>A smaller change does not count</source>
        <translation>小于该值的变化不计</translation>
    </message>
    <message>
        <source>A graph of the baseline</source>
        <translation>基线中的图</translation>
    </message>
    <message>
        <source>A graph of the candidate</source>
        <translation>候选中的图</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Distributions</source>
        <translation>分布</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Only in the baseline: %1.</source>
        <translation>仅基线有：%1。</translation>
    </message>
    <message>
        <source>Only in the candidate: %1.</source>
        <translation>仅候选有：%1。</translation>
    </message>
    <message>
        <source>Not in this data. A profile of each run tells which kernels changed.</source>
        <translation>数据中没有。两次运行各有 profile 才能看出哪些 kernel 有变化。</translation>
    </message>
    <message>
        <source>Nothing changed.</source>
        <translation>没有变化。</translation>
    </message>
    <message>
        <source>%1, at %2</source>
        <translation>%1，按 %2</translation>
    </message>
    <message>
        <source>Operators with a smaller change, and what separates an average from a percentile</source>
        <translation>变化较小的算子，以及均值与分位数之间的差距</translation>
    </message>
    <message>
        <source>Export report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>The comparison</source>
        <translation>对比结果</translation>
    </message>
    <message>
        <source>The candidate</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>Report on</source>
        <translation>报告对象</translation>
    </message>
    <message>
        <source>Sections</source>
        <translation>章节</translation>
    </message>
    <message>
        <source>What you ran, and what you have tried</source>
        <translation>运行了什么，已尝试过哪些办法</translation>
    </message>
    <message>
        <source>Your notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>复制为 Markdown</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Preparing the report…</source>
        <translation>正在生成报告…</translation>
    </message>
    <message>
        <source>%1 page</source>
        <translation>%1 页</translation>
    </message>
    <message>
        <source>%1 pages</source>
        <translation>%1 页</translation>
    </message>
    <message>
        <source>One file that needs no network, shown here on pages</source>
        <translation>单个文件，无需联网；此处分页预览</translation>
    </message>
    <message>
        <source>%1, of which the start is shown</source>
        <translation>%1，此处只显示开头</translation>
    </message>
    <message>
        <source>Writing…</source>
        <translation>正在写入…</translation>
    </message>
    <message>
        <source>Its lines end in CR alone. Convert it with `tr &apos;\r&apos; &apos;\n&apos;`.</source>
        <translation>其行尾只有 CR。请用 `tr &apos;\r&apos; &apos;\n&apos;` 转换。</translation>
    </message>
    <message>
        <source>A comment or a Markdown fence stands before the graph. Remove it, and open the file again.</source>
        <translation>图的内容之前有注释或 Markdown 代码围栏。请删除后重新打开文件。</translation>
    </message>
    <message>
        <source>Reordered</source>
        <translation>顺序变化</translation>
    </message>
    <message>
        <source>The report is written to %1.</source>
        <translation>报告已写入 %1。</translation>
    </message>
    <message>
        <source>%1: the file to write must end in %2.</source>
        <translation>%1：要写入的文件必须以 %2 结尾。</translation>
    </message>
    <message>
        <source>Another program is writing this database, or was stopped while it did. Only what it had committed is read.</source>
        <translation>另一个程序正在写入该数据库，或在写入途中被终止。只读取了它已提交的内容。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>benchmark result</source>
        <translation>压测结果</translation>
    </message>
    <message>
        <source>metrics page</source>
        <translation>指标页面</translation>
    </message>
    <message>
        <source>rank %1 of %2</source>
        <translation>%2 的 rank %1</translation>
    </message>
    <message>
        <source>RAR archives are not read. Unpack it first.</source>
        <translation>不支持读取 RAR 压缩包。请先解压。</translation>
    </message>
    <message>
        <source>It is protected by a password. Unpack the archive first.</source>
        <translation>该文件受密码保护。请先解压压缩包。</translation>
    </message>
    <message>
        <source>The %1 data is cut or damaged after %2.</source>
        <translation>%1 数据在 %2 之后被截断或已损坏。</translation>
    </message>
    <message>
        <source>It cannot be read: %1.</source>
        <translation>无法读取：%1。</translation>
    </message>
    <message>
        <source>It links to %1, outside the folder.</source>
        <translation>它链接到文件夹之外的 %1。</translation>
    </message>
    <message>
        <source>%1 is one of the inputs. Choose another name.</source>
        <translation>%1 是输入之一。请换一个名称。</translation>
    </message>
    <message>
        <source>No temporary file can be made in %1: %2. Set TMPDIR.</source>
        <translation>无法在 %1 中创建临时文件：%2。请设置 TMPDIR。</translation>
    </message>
    <message>
        <source>It was written by npulens.</source>
        <translation>这是 npulens 自己的输出。</translation>
    </message>
    <message>
        <source>Its content is not what its name says: it is damaged, or packed in an unknown way.</source>
        <translation>内容与文件名不符：文件已损坏，或使用了未知的打包方式。</translation>
    </message>
    <message>
        <source>Exit with 1 if the candidate is slower or has failed.</source>
        <translation>候选运行变慢或失败时以 1 退出。</translation>
    </message>
    <message>
        <source>--fail-on does not pass, since %1 could not be read in full.</source>
        <translation>%1 未能完整读取，因此 --fail-on 不通过。</translation>
    </message>
    <message>
        <source>No failure, but %1 of the batches were larger than any captured graph</source>
        <translation>未失败，但有 %1 的批次超过了所有已捕获的图</translation>
    </message>
    <message>
        <source>The largest graph takes a batch of %1, and batches reached %2. %3 of the %4 seen ran without a graph.</source>
        <translation>最大的图可容纳批大小 %1，而批大小达到了 %2。所见的 %4 个批次中有 %3 未使用图。</translation>
    </message>
    <message>
        <source>%1 of the rows in the %2 batches seen were padding. Other sizes would leave %3.</source>
        <translation>所见的 %2 个批次中有 %1 的行是补齐。换一组尺寸可降到 %3。</translation>
    </message>
    <message>
        <source>Capture these sizes: `%1`</source>
        <translation>改为捕获这些尺寸：`%1`</translation>
    </message>
    <message>
        <source>%1 requests running</source>
        <translation>%1 个请求在运行</translation>
    </message>
    <message>
        <source>Half of the requests waited over %1 for their first token.</source>
        <translation>一半的请求等待首 token 超过 %1。</translation>
    </message>
    <message>
        <source>Give the cache more memory: `%1` is %2; raise it toward 0.9, and leave room for the graphs.</source>
        <translation>给缓存更多内存：`%1` 现为 %2；可调高到接近 0.9，并为图留出空间。</translation>
    </message>
    <message>
        <source>Prefix caching is off. If prompts share their start, turn it on.</source>
        <translation>前缀缓存已关闭。如果 prompt 有相同的开头，请开启。</translation>
    </message>
    <message>
        <source>up to %1 waiting</source>
        <translation>最多 %1 个在等待</translation>
    </message>
    <message>
        <source>No failure, but the KV cache was full for %1, with up to %2 requests waiting</source>
        <translation>未失败，但 KV cache 用满持续了 %1，最多有 %2 个请求在等待</translation>
    </message>
    <message>
        <source>The cache was at %1% or more, with requests waiting, in %2 of the reports under load. It had room for about %3 requests at once.</source>
        <translation>有负载的统计中，有 %2 显示缓存占用不低于 %1% 且有请求在等待。缓存大约可同时容纳 %3 个请求。</translation>
    </message>
    <message>
        <source>It holds %1 tokens.</source>
        <translation>缓存容量为 %1 个 token。</translation>
    </message>
    <message>
        <source>No failure, but requests queued for %1, up to %2 at once</source>
        <translation>未失败，但请求排队持续了 %1，最多同时有 %2 个</translation>
    </message>
    <message>
        <source>More requests waited than ran in %1 of the reports under load, while about %2 ran and the KV cache was at %3.</source>
        <translation>有负载的统计中，有 %1 显示等待的请求多于运行的请求；其间约有 %2 个在运行，KV cache 占用为 %3。</translation>
    </message>
    <message>
        <source>The server ran as many requests as `%1 %2` allows. Raise it.</source>
        <translation>运行的请求数已达到 `%1 %2` 的上限。请调高。</translation>
    </message>
    <message>
        <source>%1 preemption</source>
        <translation>%1 次抢占</translation>
    </message>
    <message>
        <source>%1 preemptions</source>
        <translation>%1 次抢占</translation>
    </message>
    <message>
        <source>No failure, but the KV cache ran out: %1</source>
        <translation>未失败，但 KV cache 曾耗尽：%1</translation>
    </message>
    <message>
        <source>%1: a running request lost its KV cache, and was computed again later.</source>
        <translation>%1：运行中的请求失去了 KV cache，之后被重新计算。</translation>
    </message>
    <message>
        <source>The server answered %1 requests.</source>
        <translation>服务共响应了 %1 个请求。</translation>
    </message>
    <message>
        <source>No failure, but throughput fell by %1 under the same load</source>
        <translation>未失败，但相同负载下吞吐下降了 %1</translation>
    </message>
    <message>
        <source>With about %1 requests running, generation went from %2 to %3 over %4.</source>
        <translation>约 %1 个请求运行时，生成吞吐在 %4 内从 %2 变为 %3。</translation>
    </message>
    <message>
        <source>Failed requests: %1</source>
        <translation>失败的请求：%1</translation>
    </message>
    <message>
        <source>%1 requests failed (%2).</source>
        <translation>失败的请求：%1（%2）。</translation>
    </message>
    <message>
        <source>Every request of the benchmark failed</source>
        <translation>压测的请求全部失败</translation>
    </message>
    <message>
        <source>The server answered %1 with status 4xx and %2 with 5xx.</source>
        <translation>服务对 %1 个请求返回 4xx，对 %2 个返回 5xx。</translation>
    </message>
    <message>
        <source>The first error: %1</source>
        <translation>第一个错误：%1</translation>
    </message>
    <message>
        <source>Each size is captured by itself, so capture fewer with `%1`.</source>
        <translation>每个尺寸都单独捕获，可用 `%1` 减少捕获数量。</translation>
    </message>
    <message>
        <source>Sizes go up to %1, and no decode batch seen was larger than %2.</source>
        <translation>捕获尺寸最大为 %1，而所见的 decode 批次都不超过 %2。</translation>
    </message>
    <message>
        <source>`FULL_DECODE_ONLY` leaves out the piecewise graphs, at a cost to mixed batches.</source>
        <translation>`FULL_DECODE_ONLY` 不捕获分段图，代价是混合批次变慢。</translation>
    </message>
    <message>
        <source>Each new process imports the framework again. Keep the Python packages on a local disk, with their bytecode compiled (`python -m compileall`); `python -X importtime` names the slow ones.</source>
        <translation>每个新进程都要重新导入框架。把 Python 包放在本地磁盘并预编译字节码（`python -m compileall`）；`python -X importtime` 可找出较慢的包。</translation>
    </message>
    <message>
        <source>Give the model as a local path and set `HF_HUB_OFFLINE=1`, so that nothing waits for a hub.</source>
        <translation>使用本地模型路径并设置 `HF_HUB_OFFLINE=1`，避免等待模型仓库。</translation>
    </message>
    <message>
        <source>Ranks wait here for the last one. Start all nodes together, and name the network card in `HCCL_SOCKET_IFNAME` and `GLOO_SOCKET_IFNAME`.</source>
        <translation>各 rank 在此等待最慢的一个。请同时启动所有节点，并在 `HCCL_SOCKET_IFNAME` 和 `GLOO_SOCKET_IFNAME` 中指定网卡。</translation>
    </message>
    <message>
        <source>Put the weights on a local disk, or read them into the page cache before the start. Quantised weights are less to read.</source>
        <translation>把权重放在本地磁盘，或在启动前读入页缓存。量化后的权重读取量更小。</translation>
    </message>
    <message>
        <source>The compile cache was used. What is left is tracing and loading; keep the cache on a local disk.</source>
        <translation>已使用编译缓存。剩余时间用于跟踪和加载；请把缓存放在本地磁盘。</translation>
    </message>
    <message>
        <source>Keep the compile cache from one start to the next (`VLLM_CACHE_ROOT` for vLLM). A change of version, model or compile settings voids it.</source>
        <translation>在多次启动之间保留编译缓存（vLLM 为 `VLLM_CACHE_ROOT`）。版本、模型或编译设置变化会使其失效。</translation>
    </message>
    <message>
        <source>The engine runs its largest batch once to size the cache. A smaller `--max-num-batched-tokens` shortens that.</source>
        <translation>引擎会按最大批次运行一次以确定缓存大小。调小 `--max-num-batched-tokens` 可缩短这一步。</translation>
    </message>
    <message>
        <source>Binding moves the worker&apos;s memory to one NUMA node, and logs nothing meanwhile. Start the server under `numactl` on that node, or set `enable_cpu_binding` to false in `--additional-config` and check that the speed holds.</source>
        <translation>绑核会把 worker 的内存迁移到一个 NUMA 节点，期间没有日志。可用 `numactl` 在该节点上启动服务，或在 `--additional-config` 中把 `enable_cpu_binding` 设为 false 并确认速度不受影响。</translation>
    </message>
    <message>
        <source>This step is usually short. Take `py-spy dump` during it to see the call.</source>
        <translation>这一步通常很短。可在此期间执行 `py-spy dump` 查看调用位置。</translation>
    </message>
    <message>
        <source>The start-up took %1. Its longest step: %2, %3 (%4).</source>
        <translation>启动耗时 %1。最长的一步：%2，%3（%4）。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>KV cache, in tokens</source>
        <translation>KV cache 容量（token）</translation>
    </message>
    <message>
        <source>Time in the queue, mean</source>
        <translation>排队时间，均值</translation>
    </message>
    <message>
        <source>Tokens a second, from the first report on</source>
        <translation>每秒 token 数，自第一条统计起</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Percent of the KV cache</source>
        <translation>KV cache 占用百分比</translation>
    </message>
    <message>
        <source>Captured sizes</source>
        <translation>捕获尺寸</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Benchmark</source>
        <translation>压测</translation>
    </message>
    <message>
        <source>%1 sizes were captured, up to %2. The largest of %3 batches seen was %4, and %5 of the rows were padding.</source>
        <translation>共捕获 %1 个尺寸，最大为 %2。所见的 %3 个批次中最大为 %4，%5 的行是补齐。</translation>
    </message>
    <message>
        <source>%1 of the batches fit no graph.</source>
        <translation>%1 的批次没有可用的图。</translation>
    </message>
    <message>
        <source>A batch here is the requests that ran at one report.</source>
        <translation>此处的批次指某条统计时正在运行的请求。</translation>
    </message>
    <message>
        <source>These %1 sizes would leave %2 of padding under this load:</source>
        <translation>在此负载下，改用这 %1 个尺寸后补齐为 %2：</translation>
    </message>
    <message>
        <source>requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>KV cache use</source>
        <translation>KV cache 占用</translation>
    </message>
    <message>
        <source>Prefix cache hits</source>
        <translation>前缀缓存命中率</translation>
    </message>
    <message>
        <source>Preemptions</source>
        <translation>抢占</translation>
    </message>
    <message>
        <source>Speculative acceptance</source>
        <translation>投机接受长度</translation>
    </message>
    <message>
        <source>tokens/step</source>
        <translation>token/步</translation>
    </message>
    <message>
        <source>Batches in a graph</source>
        <translation>使用图的批次</translation>
    </message>
    <message>
        <source>Output throughput</source>
        <translation>输出吞吐</translation>
    </message>
    <message>
        <source>Total throughput</source>
        <translation>总吞吐</translation>
    </message>
    <message>
        <source>Request throughput</source>
        <translation>请求吞吐</translation>
    </message>
    <message>
        <source>requests/s</source>
        <translation>请求/秒</translation>
    </message>
    <message>
        <source>Time to first token, P50</source>
        <translation>首 token 时延，P50</translation>
    </message>
    <message>
        <source>Time to first token, P99</source>
        <translation>首 token 时延，P99</translation>
    </message>
    <message>
        <source>Time to first token, mean</source>
        <translation>首 token 时延，均值</translation>
    </message>
    <message>
        <source>Time per token, P50</source>
        <translation>每 token 时延，P50</translation>
    </message>
    <message>
        <source>Time per token, P99</source>
        <translation>每 token 时延，P99</translation>
    </message>
    <message>
        <source>Time per token, mean</source>
        <translation>每 token 时延，均值</translation>
    </message>
    <message>
        <source>Time between tokens, P50</source>
        <translation>token 间隔，P50</translation>
    </message>
    <message>
        <source>Time between tokens, P99</source>
        <translation>token 间隔，P99</translation>
    </message>
    <message>
        <source>Time between tokens, mean</source>
        <translation>token 间隔，均值</translation>
    </message>
    <message>
        <source>Time per request, P50</source>
        <translation>请求时延，P50</translation>
    </message>
    <message>
        <source>Time per request, P99</source>
        <translation>请求时延，P99</translation>
    </message>
    <message>
        <source>Time per request, mean</source>
        <translation>请求时延，均值</translation>
    </message>
    <message>
        <source>Failed requests</source>
        <translation>失败的请求</translation>
    </message>
    <message>
        <source>Replay, P50</source>
        <translation>重放，P50</translation>
    </message>
    <message>
        <source>Step, P50</source>
        <translation>step，P50</translation>
    </message>
    <message>
        <source>Compile, cached</source>
        <translation>编译（命中缓存）</translation>
    </message>
    <message>
        <source>Compile, cold</source>
        <translation>编译（无缓存）</translation>
    </message>
    <message>
        <source>Imports</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Model configuration</source>
        <translation>模型配置</translation>
    </message>
    <message>
        <source>Worker spawn</source>
        <translation>创建 worker</translation>
    </message>
    <message>
        <source>Device and HCCL set-up</source>
        <translation>设备与 HCCL 初始化</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Memory profiling</source>
        <translation>内存探测</translation>
    </message>
    <message>
        <source>KV cache set-up</source>
        <translation>KV cache 初始化</translation>
    </message>
    <message>
        <source>CPU binding</source>
        <translation>绑核</translation>
    </message>
    <message>
        <source>API server</source>
        <translation>API 服务</translation>
    </message>
    <message>
        <source>It is cut off or damaged; the whole fields were read.</source>
        <translation>文件被截断或已损坏；已读取其中完整的字段。</translation>
    </message>
    <message>
        <source>It holds no throughput and no latency.</source>
        <translation>其中没有吞吐或时延。</translation>
    </message>
    <message>
        <source>Only the first %1 results were read.</source>
        <translation>只读取了前 %1 个结果。</translation>
    </message>
    <message>
        <source>A figure of the benchmark is not a plain number with a decimal point, and was left out: %1</source>
        <translation>压测的某个数值不是使用小数点的普通数字，已略去：%1</translation>
    </message>
    <message>
        <source>To first token</source>
        <translation>首 token</translation>
    </message>
    <message>
        <source>Per token</source>
        <translation>每 token</translation>
    </message>
    <message>
        <source>Between tokens</source>
        <translation>token 间隔</translation>
    </message>
    <message>
        <source>Per request</source>
        <translation>每请求</translation>
    </message>
    <message>
        <source>%1, while busy</source>
        <translation>%1（繁忙时）</translation>
    </message>
    <message>
        <source>%1, at the peak</source>
        <translation>%1（峰值）</translation>
    </message>
    <message>
        <source>%1 request</source>
        <translation>%1 个请求</translation>
    </message>
    <message>
        <source>%1 requests</source>
        <translation>%1 个请求</translation>
    </message>
    <message>
        <source>%1 a second</source>
        <translation>每秒 %1 个</translation>
    </message>
    <message>
        <source>at most %1 at once</source>
        <translation>最大并发 %1</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1 token，输出 %2</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>What would shorten it</source>
        <translation>如何缩短</translation>
    </message>
    <message>
        <source>%1 secret</source>
        <translation>%1 个密钥</translation>
    </message>
    <message>
        <source>%1 secrets</source>
        <translation>%1 个密钥</translation>
    </message>
    <message>
        <source>%1 host name</source>
        <translation>%1 个主机名</translation>
    </message>
    <message>
        <source>%1 host names</source>
        <translation>%1 个主机名</translation>
    </message>
    <message>
        <source>%1 address</source>
        <translation>%1 个地址</translation>
    </message>
    <message>
        <source>%1 addresses</source>
        <translation>%1 个地址</translation>
    </message>
    <message>
        <source>%1 user name</source>
        <translation>%1 个用户名</translation>
    </message>
    <message>
        <source>%1 user names</source>
        <translation>%1 个用户名</translation>
    </message>
    <message>
        <source>%1 prompt</source>
        <translation>%1 条提示词</translation>
    </message>
    <message>
        <source>%1 prompts</source>
        <translation>%1 条提示词</translation>
    </message>
    <message>
        <source>Hidden: %1</source>
        <translation>已隐藏：%1</translation>
    </message>
    <message>
        <source>It is an archive. Name it to collect it.</source>
        <translation>这是压缩包。如需收集，请直接指定它。</translation>
    </message>
    <message>
        <source>Overwritten with asterisks</source>
        <translation>已用星号覆盖</translation>
    </message>
    <message>
        <source>Some of the job&apos;s files could not be collected in full.</source>
        <translation>作业的部分文件未能完整收集。</translation>
    </message>
    <message>
        <source>Redact hosts, users and prompts</source>
        <translation>隐去主机名、用户名和提示词</translation>
    </message>
    <message>
        <source>Keys, tokens and passwords are always hidden. Both go by patterns, so read the preview before you share the report.</source>
        <translation>密钥、令牌和密码始终会被隐藏。两者都按模式识别，分享报告前请先查看预览。</translation>
    </message>
    <message>
        <source>What is hidden</source>
        <translation>已隐藏的内容</translation>
    </message>
    <message>
        <source>Open the report</source>
        <translation>打开报告</translation>
    </message>
    <message>
        <source>Nothing was found to hide.</source>
        <translation>未发现需要隐藏的内容。</translation>
    </message>
    <message>
        <source>For export: besides secrets, hide hosts, addresses, user names and prompts.</source>
        <translation>用于 export：除密钥外，还隐藏主机名、地址、用户名和提示词。</translation>
    </message>
    <message>
        <source>Besides secrets, hide hosts, addresses, user names and prompts.</source>
        <translation>除密钥外，还隐藏主机名、地址、用户名和提示词。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Not read</source>
        <translation>未能读取</translation>
    </message>
    <message>
        <source>Worth a look</source>
        <translation>值得一看</translation>
    </message>
    <message>
        <source>No failure</source>
        <translation>未见故障</translation>
    </message>
    <message>
        <source>%1 line is longer than %2; only its start and end were read.</source>
        <translation>有 %1 行超过 %2，只读取了行首和行尾。</translation>
    </message>
    <message>
        <source>%1 lines are longer than %2; only their starts and ends were read.</source>
        <translation>有 %1 行超过 %2，只读取了各行的行首和行尾。</translation>
    </message>
    <message>
        <source>A terminal seems to have wrapped its lines at column %1, so messages that are cut in two may be missed. Use the file that the job wrote.</source>
        <translation>各行似乎被终端在第 %1 列折行，被截成两段的消息可能漏读。请使用作业直接写出的文件。</translation>
    </message>
    <message>
        <source>%1: Its times fit the other logs&apos; in no time zone, so the order of events between them is unknown.</source>
        <translation>%1：按任何时区都无法与其他日志的时间对齐，因此它们之间的事件先后未知。</translation>
    </message>
    <message>
        <source>Times of another zone were moved by %1 h in %2.</source>
        <translation>%2 中其他时区的时间已平移 %1 小时。</translation>
    </message>
    <message>
        <source>All runs</source>
        <translation>全部运行</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认值</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Another job</source>
        <translation>其他作业</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>%1 run</source>
        <translation>%1 次运行</translation>
    </message>
    <message>
        <source>%1 runs</source>
        <translation>%1 次运行</translation>
    </message>
    <message>
        <source>%1 of %2 failed</source>
        <translation>%2中有 %1 次失败</translation>
    </message>
    <message>
        <source>No failure found in %1; %2 worth a look</source>
        <translation>%1中未发现故障；%2 次值得一看</translation>
    </message>
    <message>
        <source>No failure found in %1</source>
        <translation>%1中未发现故障</translation>
    </message>
    <message>
        <source>%1 of %2 runs: %3</source>
        <translation>%2 次运行中有 %1 次：%3</translation>
    </message>
    <message>
        <source>This is plog that fits none of the logs beside it by pid or time, so it decides no other run&apos;s verdict.</source>
        <translation>这些 plog 的 pid 和时间都与旁边的日志不符，因此不影响其他运行的结论。</translation>
    </message>
    <message>
        <source>Its files were taken for one run by: %1.</source>
        <translation>这些文件归为同一次运行的依据：%1。</translation>
    </message>
    <message>
        <source>No logged setting or version changed since the last good run, #%1.</source>
        <translation>与上一次正常运行 #%1 相比，日志中的设置和版本都没有变化。</translation>
    </message>
    <message>
        <source>Changed since the last good run, #%1:</source>
        <translation>与上一次正常运行 #%1 相比的变化：</translation>
    </message>
    <message>
        <source>The rest is about run #%1, %2. `--run` picks another, and `--group-by` divides the files otherwise.</source>
        <translation>其余内容针对运行 #%1（%2）。用 `--run` 选择其他运行，用 `--group-by` 改变文件的分组方式。</translation>
    </message>
    <message>
        <source>Since the last good run</source>
        <translation>与上一次正常运行相比</translation>
    </message>
    <message>
        <source>Runs as the data tells</source>
        <translation>按数据自动分组</translation>
    </message>
    <message>
        <source>A run for each folder</source>
        <translation>每个文件夹一次运行</translation>
    </message>
    <message>
        <source>A run for each log</source>
        <translation>每个日志一次运行</translation>
    </message>
    <message>
        <source>All as one run</source>
        <translation>全部视为一次运行</translation>
    </message>
    <message>
        <source>where they lie</source>
        <translation>所在位置</translation>
    </message>
    <message>
        <source>their names</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>their times</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>process ids</source>
        <translation>进程号</translation>
    </message>
    <message>
        <source>your choice</source>
        <translation>你的选择</translation>
    </message>
    <message>
        <source>No run is called %1. Give a number from 1 to %2, or a part of a name that `analyze` lists.</source>
        <translation>没有名为 %1 的运行。请给出 1 到 %2 的编号，或 `analyze` 所列名称的一部分。</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Outcomes</source>
        <translation>结果分布</translation>
    </message>
    <message>
        <source>click one to list its runs</source>
        <translation>点击一项可列出对应的运行</translation>
    </message>
    <message>
        <source>Filter by name, cause or setting</source>
        <translation>按名称、原因或设置筛选</translation>
    </message>
    <message>
        <source>How the files are divided into runs</source>
        <translation>文件如何划分为各次运行</translation>
    </message>
    <message>
        <source>No logged setting or version differs between them.</source>
        <translation>各次运行在日志中的设置和版本都相同。</translation>
    </message>
    <message>
        <source>They differ in: %1.</source>
        <translation>差异项：%1。</translation>
    </message>
    <message>
        <source>Reading run %1 of %2…</source>
        <translation>正在读取第 %1 次运行，共 %2 次…</translation>
    </message>
    <message>
        <source>Open as one run</source>
        <translation>合并为一次运行打开</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Clear the baseline</source>
        <translation>清除基线</translation>
    </message>
    <message>
        <source>Set as baseline</source>
        <translation>设为基线</translation>
    </message>
    <message>
        <source>Compare two</source>
        <translation>对比两次运行</translation>
    </message>
    <message>
        <source>Compare with baseline (%1)</source>
        <translation>与基线对比（%1）</translation>
    </message>
    <message>
        <source>No run is selected</source>
        <translation>未选择运行</translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>已选择 %1</translation>
    </message>
    <message>
        <source>Double-click a run to open it. Select two to compare them. To compare two groups of repeats, set one as the baseline and then select the other.</source>
        <translation>双击打开一次运行。选中两次运行即可对比。要对比两组重复运行，先把一组设为基线，再选中另一组。</translation>
    </message>
    <message>
        <source>Compare with the last good run</source>
        <translation>与上一次正常运行对比</translation>
    </message>
    <message>
        <source>Files, folders or archives; - is standard input.</source>
        <translation>文件、文件夹或压缩包；- 表示标准输入。</translation>
    </message>
    <message>
        <source>Which of several runs: its number, or a part of its name.</source>
        <translation>有多次运行时选择哪一次：编号或名称的一部分。</translation>
    </message>
    <message>
        <source>What makes a run, if the data should not decide.</source>
        <translation>不按数据自动判断时，如何划分各次运行。</translation>
    </message>
    <message>
        <source>Which of the baseline&apos;s runs. Alone, it picks the baseline from the same paths.</source>
        <translation>选择基线中的哪些运行。单独使用时，从同一路径中选取基线。</translation>
    </message>
    <message>
        <source>--group-by takes auto, folder, file or all.</source>
        <translation>--group-by 只接受 auto、folder、file 或 all。</translation>
    </message>
    <message>
        <source>Files, folders or archives.</source>
        <translation>文件、文件夹或压缩包。</translation>
    </message>
    <message>
        <source>← All %1 runs</source>
        <translation>← 全部 %1 次运行</translation>
    </message>
    <message>
        <source>Divide the files into runs</source>
        <translation>将文件划分为各次运行</translation>
    </message>
    <message>
        <source>Back to all runs</source>
        <translation>返回全部运行</translation>
    </message>
    <message>
        <source>An iteration</source>
        <translation>一次迭代</translation>
    </message>
    <message>
        <source>An iteration on %1</source>
        <translation>%1 上的一次迭代</translation>
    </message>
    <message>
        <source>Held from before the profile</source>
        <translation>采集开始前已占用</translation>
    </message>
    <message>
        <source>Reserved and unused at the peak</source>
        <translation>峰值时已预留但未使用</translation>
    </message>
    <message>
        <source>Reserved for graphs</source>
        <translation>为图预留</translation>
    </message>
    <message>
        <source>Growth a step</source>
        <translation>每个 step 的增长</translation>
    </message>
    <message>
        <source>Its device is still busy with earlier work at those times.</source>
        <translation>这些时刻它的设备仍在执行之前的任务。</translation>
    </message>
    <message>
        <source>Why it is late is not in this data: only its totals are.</source>
        <translation>数据中只有它的汇总值，看不出迟到的原因。</translation>
    </message>
    <message>
        <source>Its kernels run %1 longer than those of the others.</source>
        <translation>它的 kernel 比其他 rank 多运行 %1。</translation>
    </message>
    <message>
        <source>This is waiting, not the network. Profile rank %1 and see why it comes late.</source>
        <translation>这是等待而非网络问题。请采集 rank %1，查看它为何迟到。</translation>
    </message>
    <message>
        <source>No failure found. %1: gain %2</source>
        <translation>未发现故障。%1：收益为%2</translation>
    </message>
    <message>
        <source>Launch latency</source>
        <translation>下发延迟</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队</translation>
    </message>
    <message>
        <source>From the launch call, or the end of earlier work, to the start on the device.</source>
        <translation>从下发调用（或之前任务结束）到设备上开始执行。</translation>
    </message>
    <message>
        <source>After the launch call, while the device still ran earlier work. This costs nothing.</source>
        <translation>下发之后、设备仍在执行之前任务的时间，不构成开销。</translation>
    </message>
    <message>
        <source>The device is idle for %1 (%2 of the time), until the host launches its next work.</source>
        <translation>设备空闲 %1（占 %2），等待主机下发下一个任务。</translation>
    </message>
    <message>
        <source>What the host does meanwhile is not in this data.</source>
        <translation>数据中没有主机在此期间的活动。</translation>
    </message>
    <message>
        <source>In a server, that includes waiting for requests.</source>
        <translation>对于服务，其中包含等待请求的时间。</translation>
    </message>
    <message>
        <source>The device is idle for %1 (%2 of the time) while the host launches the eager operators between the graphs of a pass.</source>
        <translation>主机在一次前向的各图之间下发 eager 算子时，设备空闲 %1（占 %2）。</translation>
    </message>
    <message>
        <source>The device is idle for %1 (%2 of the time) right after the host has waited for it.</source>
        <translation>主机等待设备之后，设备随即空闲 %1（占 %2）。</translation>
    </message>
    <message>
        <source>The device is idle for %1 (%2 of the time) for this reason.</source>
        <translation>设备因此空闲 %1（占 %2）。</translation>
    </message>
    <message>
        <source>The host spends %1 in aclopCompileAndExecute, and the device is idle for %2 of that.</source>
        <translation>主机在 aclopCompileAndExecute 中耗时 %1，其中 %2 设备处于空闲。</translation>
    </message>
    <message>
        <source>Collectives run for %1 (%2 of the time) with no kernel beside them.</source>
        <translation>集合通信有 %1（占 %2）没有与任何 kernel 重叠。</translation>
    </message>
    <message>
        <source>%1 takes %2 (%3 of the time).</source>
        <translation>%1 耗时 %2（占 %3）。</translation>
    </message>
    <message>
        <source>Chains of kernels whose work %1 does take %2 (%3 of the time).</source>
        <translation>可由 %1 替代的 kernel 链耗时 %2（占 %3）。</translation>
    </message>
    <message>
        <source>Kernels run for %1 (%2 of the time) below the highest clock of this run.</source>
        <translation>kernel 有 %1（占 %2）在低于本次运行最高频率下执行。</translation>
    </message>
    <message>
        <source>Most kernels still run eagerly: capture the shapes that do, too.</source>
        <translation>多数 kernel 仍以 eager 方式执行：请把这些 shape 也捕获进图。</translation>
    </message>
    <message>
        <source>No graph ran. Start the server with graphs: in vLLM without `--enforce-eager`, in SGLang without `--disable-cuda-graph`.</source>
        <translation>没有图在运行。请以图模式启动服务：vLLM 去掉 `--enforce-eager`，SGLang 去掉 `--disable-cuda-graph`。</translation>
    </message>
    <message>
        <source>No graph ran. If the shapes are fixed, capture the step with `%1`, which launches all its kernels at once.</source>
        <translation>没有图在运行。如果 shape 固定，可用 `%1` 捕获整个 step，一次下发全部 kernel。</translation>
    </message>
    <message>
        <source>Stages wait for each other while the pipeline fills and drains: use more micro-batches, or interleave the stages.</source>
        <translation>流水线填充和排空时各 stage 相互等待：请增加 micro-batch 数量，或交错排布 stage。</translation>
    </message>
    <message>
        <source>This is waiting, not the network. See why %1 comes late.</source>
        <translation>这是等待而非网络问题。请查看 %1 为何迟到。</translation>
    </message>
    <message>
        <source>Let the server prepare the next pass while this one runs: in vLLM with `--async-scheduling`.</source>
        <translation>让服务在本次前向执行时准备下一次：vLLM 中使用 `--async-scheduling`。</translation>
    </message>
    <message>
        <source>Keep tensors in the plain format with `torch.npu.config.allow_internal_format = False`, and compare: some kernels are faster in the private ones.</source>
        <translation>设置 `torch.npu.config.allow_internal_format = False` 让张量保持普通格式，并对比性能：部分 kernel 在私有格式下更快。</translation>
    </message>
    <message>
        <source>Call `torch_npu.%1` in place of the chain.</source>
        <translation>用 `torch_npu.%1` 替换这串算子。</translation>
    </message>
    <message>
        <source>The device waits for the host&apos;s launches</source>
        <translation>设备在等待主机下发</translation>
    </message>
    <message>
        <source>up to %1 (%2)</source>
        <translation>至多 %1（%2）</translation>
    </message>
    <message>
        <source>up to %1 an iteration (%2)</source>
        <translation>每次迭代至多 %1（%2）</translation>
    </message>
    <message>
        <source>up to %1 a step (%2)</source>
        <translation>每个 step 至多 %1（%2）</translation>
    </message>
    <message>
        <source>Chain</source>
        <translation>算子链</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>停顿</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>the whole profile</source>
        <translation>整个 profile</translation>
    </message>
    <message>
        <source>the mean iteration</source>
        <translation>平均每次迭代</translation>
    </message>
    <message>
        <source>the mean step</source>
        <translation>平均每个 step</translation>
    </message>
    <message>
        <source>%1, on average over the ranks</source>
        <translation>%1，按各 rank 平均</translation>
    </message>
    <message>
        <source>%1: P50 %2, P99 %3, count %4.</source>
        <translation>%1：P50 %2，P99 %3，共 %4 次。</translation>
    </message>
    <message>
        <source>Eager kernels</source>
        <translation>Eager kernel</translation>
    </message>
    <message>
        <source>Kernels in graphs</source>
        <translation>图中的 kernel</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖的通信</translation>
    </message>
    <message>
        <source>Idle: graph update</source>
        <translation>空闲：图更新</translation>
    </message>
    <message>
        <source>Idle: within replays</source>
        <translation>空闲：重放内部</translation>
    </message>
    <message>
        <source>Idle: compile and capture</source>
        <translation>空闲：编译与捕获</translation>
    </message>
    <message>
        <source>Idle: garbage collection</source>
        <translation>空闲：垃圾回收</translation>
    </message>
    <message>
        <source>Idle: operator compile</source>
        <translation>空闲：算子编译</translation>
    </message>
    <message>
        <source>Idle: data loading</source>
        <translation>空闲：数据加载</translation>
    </message>
    <message>
        <source>Idle: after a sync</source>
        <translation>空闲：同步之后</translation>
    </message>
    <message>
        <source>Idle: between graphs</source>
        <translation>空闲：图与图之间</translation>
    </message>
    <message>
        <source>Idle: launching</source>
        <translation>空闲：等待下发</translation>
    </message>
    <message>
        <source>Idle: cause not in this data</source>
        <translation>空闲：数据中没有原因</translation>
    </message>
    <message>
        <source>Kernels outside graphs.</source>
        <translation>图之外的 kernel。</translation>
    </message>
    <message>
        <source>Kernels of replays.</source>
        <translation>重放中的 kernel。</translation>
    </message>
    <message>
        <source>Computing, as the profile&apos;s summary states it.</source>
        <translation>profile 汇总中给出的计算时间。</translation>
    </message>
    <message>
        <source>Copies that nothing else overlaps.</source>
        <translation>未与其他任务重叠的拷贝。</translation>
    </message>
    <message>
        <source>A replay has begun, and none of its tasks runs.</source>
        <translation>重放已开始，但其任务都未在执行。</translation>
    </message>
    <message>
        <source>Nothing runs while graphs are compiled, warmed up or captured.</source>
        <translation>编译、预热或捕获图期间没有任务执行。</translation>
    </message>
    <message>
        <source>Nothing runs while Python collects garbage.</source>
        <translation>Python 垃圾回收期间没有任务执行。</translation>
    </message>
    <message>
        <source>Nothing runs while the host is in a call that compiles an operator.</source>
        <translation>主机编译算子期间没有任务执行。</translation>
    </message>
    <message>
        <source>Nothing runs while the host fetches a batch.</source>
        <translation>主机读取 batch 期间没有任务执行。</translation>
    </message>
    <message>
        <source>The host waited for the device, so it had no work queued.</source>
        <translation>主机等待过设备，因此没有排队的任务。</translation>
    </message>
    <message>
        <source>The host launches the eager operators between the graphs of one pass.</source>
        <translation>主机在一次前向的各图之间下发 eager 算子。</translation>
    </message>
    <message>
        <source>The host is busy, and has not launched the next work yet.</source>
        <translation>主机正忙，尚未下发下一个任务。</translation>
    </message>
    <message>
        <source>The device waits for work. A trace with the host&apos;s side tells why.</source>
        <translation>设备在等待任务。包含主机侧的 trace 可说明原因。</translation>
    </message>
    <message>
        <source>the published peak that was given</source>
        <translation>所给的官方峰值</translation>
    </message>
    <message>
        <source>the best in this run</source>
        <translation>本次运行中的最好成绩</translation>
    </message>
    <message>
        <source>Memory roof: %1 GB/s, %2.</source>
        <translation>带宽上限：%1 GB/s，取自%2。</translation>
    </message>
    <message>
        <source>Roof for %1: %2 TFLOP/s, %3.</source>
        <translation>%1 算力上限：%2 TFLOP/s，取自%3。</translation>
    </message>
    <message>
        <source>The profiled ranks wait most for rank %1, whose profile is not here: %2 each, which is %3 of the profiled time.</source>
        <translation>已采集的 rank 主要在等待 rank %1（其 profile 不在此处）：每个等待 %2，占采集时间的 %3。</translation>
    </message>
    <message>
        <source>The pipeline&apos;s stages are unequal: a step computes for %1 on %2, and for %3 on %4.</source>
        <translation>流水线各 stage 不均：每个 step 在 %2 上计算 %1，在 %4 上计算 %3。</translation>
    </message>
    <message>
        <source>No link is slower than its like.</source>
        <translation>没有链路慢于同类链路。</translation>
    </message>
    <message>
        <source>The %1 link from %2 to rank %3 carries %4 GB/s, where its like carry %5.</source>
        <translation>从 %2 到 rank %3 的 %1 链路只有 %4 GB/s，同类链路为 %5。</translation>
    </message>
    <message>
        <source>Profiled ranks: %1 of %2.</source>
        <translation>共 %2 个 rank，已采集 %1 个。</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>Decode, batch %1</source>
        <translation>Decode（batch %1）</translation>
    </message>
    <message>
        <source>Prefill, up to %1 tokens</source>
        <translation>Prefill（至多 %1 个 token）</translation>
    </message>
    <message>
        <source>Iterations of %1 rows</source>
        <translation>%1 行的迭代</translation>
    </message>
    <message>
        <source>Iterations from graph %1</source>
        <translation>从图 %1 开始的迭代</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Of a job this large, most ranks give only their totals. Open this rank&apos;s folder alone to see its tasks.</source>
        <translation>作业规模很大，多数 rank 只读取汇总值。单独打开该 rank 的目录可查看其任务。</translation>
    </message>
    <message>
        <source>It is not a summary of communication.</source>
        <translation>它不是通信汇总文件。</translation>
    </message>
    <message>
        <source>It is cut short or damaged; the collectives before that place were read.</source>
        <translation>文件被截断或损坏；已读取该位置之前的集合通信。</translation>
    </message>
    <message>
        <source>Rows that repeat others count once: %1.</source>
        <translation>重复的行只计一次：%1 行。</translation>
    </message>
    <message>
        <source>It holds only some rows of a table, so pauses and replays are not taken from it.</source>
        <translation>它只包含表格的部分行，因此不从中计算停顿和重放。</translation>
    </message>
    <message>
        <source>What to fix first</source>
        <translation>优先优化项</translation>
    </message>
    <message>
        <source>Opportunity</source>
        <translation>优化机会</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Transit</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>For rank</source>
        <translation>等待的 rank</translation>
    </message>
    <message>
        <source>The longest collectives</source>
        <translation>耗时最长的集合通信</translation>
    </message>
    <message>
        <source>Peer</source>
        <translation>对端</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输方式</translation>
    </message>
    <message>
        <source>Links, the slow ones first</source>
        <translation>链路（慢的在前）</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核数</translation>
    </message>
    <message>
        <source>Kernel efficiency</source>
        <translation>Kernel 效率</translation>
    </message>
    <message>
        <source>Launch latency µs</source>
        <translation>下发延迟 µs</translation>
    </message>
    <message>
        <source>Queued µs</source>
        <translation>排队 µs</translation>
    </message>
    <message>
        <source>Iterations (device time)</source>
        <translation>迭代（设备时间）</translation>
    </message>
    <message>
        <source>The profile marks no steps, so these were found in its repeating work.</source>
        <translation>profile 没有 step 标记，这些迭代是从重复的任务中识别出来的。</translation>
    </message>
    <message>
        <source>%1: %2 iterations, in device time</source>
        <translation>%1：%2 次迭代，按设备时间</translation>
    </message>
    <message>
        <source>What holds the peak</source>
        <translation>峰值由谁占用</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块数</translation>
    </message>
    <message>
        <source>iteration</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Most in the shapes</source>
        <translation>变化最大的 shape</translation>
    </message>
    <message>
        <source>replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>iteration %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>No profile in this data</source>
        <translation>数据中没有 profile</translation>
    </message>
    <message>
        <source>A profile shows where the time of a step goes, and what to fix first.</source>
        <translation>profile 可显示一个 step 的时间去向，以及应先优化什么。</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline 图</translation>
    </message>
    <message>
        <source>Shapes are not in this data. Profile at Level1 with record_shapes=True.</source>
        <translation>数据中没有 shape。请以 Level1 并设置 record_shapes=True 采集。</translation>
    </message>
    <message>
        <source>The least that its shapes make it read and write, over its time.</source>
        <translation>按 shape 推算的最小读写量除以其耗时。</translation>
    </message>
    <message>
        <source>Of the roof</source>
        <translation>占上限</translation>
    </message>
    <message>
        <source>The pipeline that is busy for 80% of its time or more.</source>
        <translation>忙碌时间达到 80% 及以上的流水线。</translation>
    </message>
    <message>
        <source>No part of the time stands out as avoidable.</source>
        <translation>没有明显可以节省的时间。</translation>
    </message>
    <message>
        <source>The most that could be saved. No two gains overlap.</source>
        <translation>最多可节省的时间。各项收益互不重叠。</translation>
    </message>
    <message>
        <source>Ranks by steps</source>
        <translation>各 rank 的各个 step</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Exposed µs</source>
        <translation>未掩盖通信 µs</translation>
    </message>
    <message>
        <source>Idle µs</source>
        <translation>空闲 µs</translation>
    </message>
    <message>
        <source>In how many collectives the others waited for it.</source>
        <translation>其他 rank 在多少次集合通信中等待过它。</translation>
    </message>
    <message>
        <source>Pipeline stage</source>
        <translation>流水线 stage</translation>
    </message>
    <message>
        <source>Duration µs</source>
        <translation>耗时 µs</translation>
    </message>
    <message>
        <source>Transit µs</source>
        <translation>传输 µs</translation>
    </message>
    <message>
        <source>As the profiler states it, else its duration in the rank that came last.</source>
        <translation>取 profiler 给出的值，否则取最后到达的 rank 中的耗时。</translation>
    </message>
    <message>
        <source>Waiting µs</source>
        <translation>等待 µs</translation>
    </message>
    <message>
        <source>Links are not in this data</source>
        <translation>数据中没有链路信息</translation>
    </message>
    <message>
        <source>They come from communication_matrix.json or analysis.db, which Level1 writes.</source>
        <translation>链路信息来自 Level1 生成的 communication_matrix.json 或 analysis.db。</translation>
    </message>
    <message>
        <source>Its like, GB/s</source>
        <translation>同类链路 GB/s</translation>
    </message>
    <message>
        <source>Given where this link falls far short of the median of like links.</source>
        <translation>仅当该链路远低于同类链路的中位数时给出。</translation>
    </message>
    <message>
        <source>No matrix product or convolution has shapes in this data.</source>
        <translation>数据中没有带 shape 的矩阵乘或卷积。</translation>
    </message>
    <message>
        <source>operations for each byte</source>
        <translation>每字节运算次数</translation>
    </message>
    <message>
        <source>The ProfilerStep span on the host, or an iteration&apos;s time on the device.</source>
        <translation>主机上的 ProfilerStep 区间，或一次迭代在设备上的时间。</translation>
    </message>
    <message>
        <source>iteration number (time on the device)</source>
        <translation>迭代序号（设备时间）</translation>
    </message>
    <message>
        <source>Waits and cores can be checked only in a dump.</source>
        <translation>等待关系和核数只能在 dump 中检查。</translation>
    </message>
    <message>
        <source>On device µs</source>
        <translation>设备耗时 µs</translation>
    </message>
    <message>
        <source>The tasks that were launched within it.</source>
        <translation>在其内部下发的任务。</translation>
    </message>
    <message>
        <source>%1, %2 faster than #%3, the median replay</source>
        <translation>%1，比中位重放 #%3 快 %2</translation>
    </message>
    <message>
        <source>%1, %2 slower than #%3, the median replay</source>
        <translation>%1，比中位重放 #%3 慢 %2</translation>
    </message>
    <message>
        <source>Pool graphs that are alike</source>
        <translation>合并同构的图</translation>
    </message>
    <message>
        <source>Such as the layers of a piecewise model. The charts show one of them.</source>
        <translation>例如分段模型的各层。图表显示其中一张图。</translation>
    </message>
    <message>
        <source>%1 lane</source>
        <translation>%1 条泳道</translation>
    </message>
    <message>
        <source>%1 lanes</source>
        <translation>%1 条泳道</translation>
    </message>
    <message>
        <source>Waited longest for</source>
        <translation>等待最久的对象</translation>
    </message>
    <message>
        <source>On the device</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>Launched by %1</source>
        <translation>由 %1 下发</translation>
    </message>
    <message>
        <source>Advisor</source>
        <translation>优化建议</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3, over %4 and %5 iterations.</source>
        <translation>%1 从 %2 变为 %3，分别基于 %4 次和 %5 次迭代。</translation>
    </message>
    <message>
        <source>In the median iteration, the device waits for the host for %1 of %2 (%3; iterations: %4).</source>
        <translation>在中位迭代中，设备在 %2 里有 %1 在等待主机（%3；迭代数：%4）。</translation>
    </message>
    <message>
        <source>%1: gain %2.</source>
        <translation>%1：收益为%2。</translation>
    </message>
    <message>
        <source>%1 and %2 alike</source>
        <translation>%1 及另外 %2 个同构图</translation>
    </message>
    <message>
        <source>No failure in what was read, but %1 file could not be read whole</source>
        <translation>已读取的内容中没有失败，但有 %1 个文件未能完整读取</translation>
    </message>
    <message>
        <source>No failure in what was read, but %1 files could not be read whole</source>
        <translation>已读取的内容中没有失败，但有 %1 个文件未能完整读取</translation>
    </message>
    <message>
        <source>Loading</source>
        <translation>加载</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>The test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>a graph may have taken part</source>
        <translation>可能与图有关</translation>
    </message>
    <message>
        <source>no graph took part</source>
        <translation>与图无关</translation>
    </message>
    <message>
        <source>a graph took part</source>
        <translation>与图有关</translation>
    </message>
    <message>
        <source>failed first</source>
        <translation>最先失败</translation>
    </message>
    <message>
        <source>same error</source>
        <translation>相同错误</translation>
    </message>
    <message>
        <source>was waited for</source>
        <translation>被等待</translation>
    </message>
    <message>
        <source>only waited</source>
        <translation>只是在等待</translation>
    </message>
    <message>
        <source>failed after it</source>
        <translation>随后失败</translation>
    </message>
    <message>
        <source>no error</source>
        <translation>没有错误</translation>
    </message>
    <message>
        <source>no log</source>
        <translation>没有日志</translation>
    </message>
    <message>
        <source>The job</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>%1 failed on %2: %3</source>
        <translation>%1失败（%2）：%3</translation>
    </message>
    <message>
        <source>The job may still be starting, or the log is cut off. It cannot tell that from a hang or a kill: check whether the process lives, and take its stacks.</source>
        <translation>任务可能仍在启动，也可能是日志被截断。仅凭日志无法与卡住或被杀区分：请确认进程是否存活，并抓取其调用栈。</translation>
    </message>
    <message>
        <source>%1, in %2 (%3)</source>
        <translation>%1，位于 %2（%3）</translation>
    </message>
    <message>
        <source>These logs hold only the consequence, and not the error itself.</source>
        <translation>这些日志只包含后果，没有错误本身。</translation>
    </message>
    <message>
        <source>%1 error that no rule accounts for</source>
        <translation>有 %1 个错误没有规则能解释</translation>
    </message>
    <message>
        <source>%1 errors that no rule accounts for</source>
        <translation>有 %1 个错误没有规则能解释</translation>
    </message>
    <message>
        <source>The log shows neither progress nor a death afterwards.</source>
        <translation>日志中此后既没有进展，也没有进程退出的迹象。</translation>
    </message>
    <message>
        <source>The job may still run. If it does not, it was killed or the log is cut off. Its last line: %1</source>
        <translation>任务可能仍在运行；否则就是被杀或日志被截断。最后一行：%1</translation>
    </message>
    <message>
        <source>It was told to stop while it was still starting.</source>
        <translation>它在启动过程中被要求停止。</translation>
    </message>
    <message>
        <source>The ranks are in different collectives: rank %1 in %2, and rank %3 in %4.</source>
        <translation>各 rank 处于不同的集合通信中：rank %1 在 %2，而 rank %3 在 %4。</translation>
    </message>
    <message>
        <source>The waits lead to rank %1, which logged no error: it never joined the collective.</source>
        <translation>等待链指向 rank %1，它没有记录任何错误：它从未加入该集合通信。</translation>
    </message>
    <message>
        <source>The waits lead to rank %1, whose log is not here.</source>
        <translation>等待链指向 rank %1，而它的日志不在其中。</translation>
    </message>
    <message>
        <source>Find what rank %1 was doing: take its stack with `py-spy dump --native`, or look in its node&apos;s `dmesg` for a kill.</source>
        <translation>查明 rank %1 当时在做什么：用 `py-spy dump --native` 抓取其调用栈，或查看所在节点的 `dmesg` 是否被杀。</translation>
    </message>
    <message>
        <source>Fetch the output and the plog of rank %1, and open them together with these.</source>
        <translation>取回 rank %1 的输出和 plog，与这些日志一起打开。</translation>
    </message>
    <message>
        <source>Rank %1 waits, through others, for itself: no rank of that ring failed on its own.</source>
        <translation>rank %1 经由其他 rank 等待着自己：这个环上没有任何 rank 是自行失败的。</translation>
    </message>
    <message>
        <source>Find the branch that makes the ranks call different collectives: all must call the same ones, in the same order.</source>
        <translation>找出使各 rank 调用不同集合通信的分支：所有 rank 必须以相同顺序调用相同的集合通信。</translation>
    </message>
    <message>
        <source>%1 lost its peer %2 before that by its own clock, so the clocks may differ.</source>
        <translation>按 %1 自己的时钟，它在此之前 %2 就已失去对端，因此各节点的时钟可能不一致。</translation>
    </message>
    <message>
        <source>%1 of %2 ranks have this error.</source>
        <translation>%2 个 rank 中有 %1 个出现此错误。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>故障类型</translation>
    </message>
    <message>
        <source>Take `aclgraph`, and any other name that the message refuses, out of `TORCH_NPU_LOGS` and `TORCH_LOGS`.</source>
        <translation>从 `TORCH_NPU_LOGS` 和 `TORCH_LOGS` 中去掉 `aclgraph` 以及报错拒绝的其他名字。</translation>
    </message>
    <message>
        <source>Run `unset TORCH_LOGS`.</source>
        <translation>运行 `unset TORCH_LOGS`。</translation>
    </message>
    <message>
        <source>That takes torch_npu 2.7.1.post8, 2.9.0.post6, 2.10.0.post4 or later. Keep the version that your engine pins: with `ASCEND_GLOBAL_LOG_LEVEL=1`, plog records each capture.</source>
        <translation>这需要 torch_npu 2.7.1.post8、2.9.0.post6、2.10.0.post4 或更高版本。请保持引擎指定的版本：设置 `ASCEND_GLOBAL_LOG_LEVEL=1` 后，plog 会记录每次捕获。</translation>
    </message>
    <message>
        <source>graph rule or resource</source>
        <translation>图的规则或资源</translation>
    </message>
    <message>
        <source>compiler</source>
        <translation>编译器</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>tensor shapes</source>
        <translation>张量形状</translation>
    </message>
    <message>
        <source>kernel fault</source>
        <translation>内核故障</translation>
    </message>
    <message>
        <source>device or hardware</source>
        <translation>设备或硬件</translation>
    </message>
    <message>
        <source>device timeout</source>
        <translation>设备超时</translation>
    </message>
    <message>
        <source>network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>another rank</source>
        <translation>其他 rank</translation>
    </message>
    <message>
        <source>stall</source>
        <translation>停滞</translation>
    </message>
    <message>
        <source>installation</source>
        <translation>安装</translation>
    </message>
    <message>
        <source>settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>program error</source>
        <translation>程序错误</translation>
    </message>
    <message>
        <source>native crash</source>
        <translation>原生崩溃</translation>
    </message>
    <message>
        <source>test result</source>
        <translation>测试结果</translation>
    </message>
    <message>
        <source>cause not in these logs</source>
        <translation>原因不在这些日志中</translation>
    </message>
    <message>
        <source>a test is a string, or a list of strings.</source>
        <translation>条件必须是字符串或字符串列表。</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>所处阶段</translation>
    </message>
    <message>
        <source>The %1 of %2 ranks nearest to the cause</source>
        <translation>%2 个 rank 中最接近原因的 %1 个</translation>
    </message>
    <message>
        <source>%1 was written by a later version of npulens.</source>
        <translation>%1 由更新版本的 npulens 写入。</translation>
    </message>
    <message>
        <source>%1 holds no Markdown, HTML, header or error table. Links are not followed.</source>
        <translation>%1 中没有 Markdown、HTML、头文件或错误码表。不会跟随符号链接。</translation>
    </message>
    <message>
        <source>%1 is not among the manuals. `npulens docs list` names them.</source>
        <translation>%1 不在手册之列。`npulens docs list` 可列出所有手册。</translation>
    </message>
    <message>
        <source>In your manuals</source>
        <translation>你的手册中</translation>
    </message>
    <message>
        <source>Files: %1 · passages: %2 · other files and links, skipped: %3</source>
        <translation>文件：%1 · 段落：%2 · 已跳过的其他文件和链接：%3</translation>
    </message>
    <message>
        <source>%1 is not a folder.</source>
        <translation>%1 不是文件夹。</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files. Name a folder within it.</source>
        <translation>%1 中的文件超过 %2 个。请指定其中的子文件夹。</translation>
    </message>
    <message>
        <source>The version differs: line %1 of the log is line %2 here.</source>
        <translation>版本不同：日志中的第 %1 行在此处是第 %2 行。</translation>
    </message>
    <message>
        <source>The log quotes nothing that confirms this version.</source>
        <translation>日志中没有可用于核对此版本的内容。</translation>
    </message>
    <message>
        <source>The version differs: this file has no function %1.</source>
        <translation>版本不同：此文件中没有函数 %1。</translation>
    </message>
    <message>
        <source>The version differs: what the log has at line %1 is not in this file.</source>
        <translation>版本不同：日志中第 %1 行的内容不在此文件中。</translation>
    </message>
    <message>
        <source>Not in the source folders.</source>
        <translation>不在源码文件夹中。</translation>
    </message>
    <message>
        <source>In your source</source>
        <translation>你的源码中</translation>
    </message>
    <message>
        <source>%1 place is not in the source folders.</source>
        <translation>有 %1 处位置不在源码文件夹中。</translation>
    </message>
    <message>
        <source>%1 places are not in the source folders.</source>
        <translation>有 %1 处位置不在源码文件夹中。</translation>
    </message>
    <message>
        <source>Nothing here leads to a place in the source folders.</source>
        <translation>这里没有内容指向源码文件夹中的位置。</translation>
    </message>
    <message>
        <source>Down to %1</source>
        <translation>向下调用至 %1</translation>
    </message>
    <message>
        <source>It may also call %1.</source>
        <translation>还可能调用 %1。</translation>
    </message>
    <message>
        <source>Show the source code</source>
        <translation>查看源码</translation>
    </message>
    <message>
        <source>Search further</source>
        <translation>继续搜索</translation>
    </message>
    <message>
        <source>Manuals</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>API name, error code or phrase</source>
        <translation>API 名称、错误码或短语</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Remove from the index</source>
        <translation>从索引中移除</translation>
    </message>
    <message>
        <source>Indexed folders</source>
        <translation>已索引的文件夹</translation>
    </message>
    <message>
        <source>Index it again</source>
        <translation>重建索引</translation>
    </message>
    <message>
        <source>Indexing… Closing this window cancels it.</source>
        <translation>正在建立索引…关闭此窗口即可取消。</translation>
    </message>
    <message>
        <source>No manuals yet</source>
        <translation>还没有手册</translation>
    </message>
    <message>
        <source>Add your copy of the CANN, torch_npu or vllm-ascend documentation, or the folder of an installed toolkit. Its passages then appear beside the findings.</source>
        <translation>添加你的 CANN、torch_npu 或 vllm-ascend 文档副本，或已安装工具包的文件夹。其中的相关段落会显示在诊断结果旁。</translation>
    </message>
    <message>
        <source>Source code</source>
        <translation>源码</translation>
    </message>
    <message>
        <source>API name, keyword, file or a pasted log line</source>
        <translation>API 名称、关键词、文件或粘贴的日志行</translation>
    </message>
    <message>
        <source>Open in editor</source>
        <translation>在编辑器中打开</translation>
    </message>
    <message>
        <source>Folders and editor…</source>
        <translation>文件夹与编辑器…</translation>
    </message>
    <message>
        <source>not found · %1</source>
        <translation>未找到 · %1</translation>
    </message>
    <message>
        <source>differs · %1</source>
        <translation>版本不同 · %1</translation>
    </message>
    <message>
        <source>Printed by</source>
        <translation>输出位置</translation>
    </message>
    <message>
        <source>Defined in</source>
        <translation>定义位置</translation>
    </message>
    <message>
        <source>Down to ACL</source>
        <translation>向下调用至 ACL</translation>
    </message>
    <message>
        <source>Found in</source>
        <translation>出现位置</translation>
    </message>
    <message>
        <source>The log quotes: %1</source>
        <translation>日志中的代码：%1</translation>
    </message>
    <message>
        <source>Searching the source…</source>
        <translation>正在搜索源码…</translation>
    </message>
    <message>
        <source>Where is the code?</source>
        <translation>代码在哪里？</translation>
    </message>
    <message>
        <source>Name a checkout of torch_npu, of vllm-ascend or of your own code, or a site-packages folder. The paths in the log need not be the same as here.</source>
        <translation>请指定 torch_npu、vllm-ascend 或你自己代码的源码目录，或 site-packages 文件夹。日志中的路径不必与本机相同。</translation>
    </message>
    <message>
        <source>Not in the source folders</source>
        <translation>不在源码文件夹中</translation>
    </message>
    <message>
        <source>Search the source</source>
        <translation>搜索源码</translation>
    </message>
    <message>
        <source>Type a name such as `capture_begin` to see its definition and its way down to ACL.</source>
        <translation>输入 `capture_begin` 这样的名称，查看其定义以及到 ACL 的调用路径。</translation>
    </message>
    <message>
        <source>The log names</source>
        <translation>日志中的位置</translation>
    </message>
    <message>
        <source>Source folders</source>
        <translation>源码文件夹</translation>
    </message>
    <message>
        <source>The editor did not start: %1</source>
        <translation>编辑器未能启动：%1</translation>
    </message>
    <message>
        <source>Source folders and editor</source>
        <translation>源码文件夹与编辑器</translation>
    </message>
    <message>
        <source>Name checkouts or a site-packages folder, one to a line. No code outside them is read.</source>
        <translation>填写源码目录或 site-packages 文件夹，每行一个。不会读取它们之外的代码。</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Editor</source>
        <translation>编辑器</translation>
    </message>
    <message>
        <source>A program and its arguments: %f is the file, and %l the line.</source>
        <translation>程序及其参数：%f 表示文件，%l 表示行号。</translation>
    </message>
    <message>
        <source>Index folders of Markdown, HTML, headers and error tables, or index them again.</source>
        <translation>为包含 Markdown、HTML、头文件和错误码表的文件夹建立或重建索引。</translation>
    </message>
    <message>
        <source>List the indexed folders.</source>
        <translation>列出已建立索引的文件夹。</translation>
    </message>
    <message>
        <source>Take folders out of the index.</source>
        <translation>从索引中移除文件夹。</translation>
    </message>
    <message>
        <source>Find an API name, a code or a phrase, in English or Chinese.</source>
        <translation>用中文或英文查找 API 名称、错误码或短语。</translation>
    </message>
    <message>
        <source>For search: the most passages to print; 10 by default.</source>
        <translation>用于 search：最多输出的段落数，默认为 10。</translation>
    </message>
    <message>
        <source>No manuals. `npulens docs add DIR` indexes your copy of one.</source>
        <translation>还没有手册。`npulens docs add DIR` 可为你的手册副本建立索引。</translation>
    </message>
    <message>
        <source>--limit takes a whole number from 1 to %1.</source>
        <translation>--limit 需要 1 到 %1 之间的整数。</translation>
    </message>
    <message>
        <source>The manuals have nothing on &quot;%1&quot;.</source>
        <translation>手册中没有关于“%1”的内容。</translation>
    </message>
    <message>
        <source>Say what to do: add DIR, list, remove DIR or search WORD.</source>
        <translation>请指定操作：add DIR、list、remove DIR 或 search WORD。</translation>
    </message>
    <message>
        <source>Index and search your own copy of the manuals.</source>
        <translation>为你自己的手册副本建立索引并搜索。</translation>
    </message>
    <message>
        <source>A checkout or site-packages folder with the job&apos;s code; may be repeated.</source>
        <translation>包含作业代码的源码目录或 site-packages 文件夹；可多次指定。</translation>
    </message>
    <message>
        <source>There are no source folders. Start the server as `npulens mcp --source DIR`.</source>
        <translation>没有源码文件夹。请用 `npulens mcp --source DIR` 启动服务。</translation>
    </message>
    <message>
        <source>both failed</source>
        <translation>两者都失败</translation>
    </message>
    <message>
        <source>the candidate failed</source>
        <translation>候选失败</translation>
    </message>
    <message>
        <source>the failure is gone</source>
        <translation>失败已消失</translation>
    </message>
    <message>
        <source>%1: unchanged at %2, within the threshold of %3%</source>
        <translation>%1：无变化（%2），在阈值 %3% 以内</translation>
    </message>
    <message>
        <source>%1: %2 cannot be told from the spread between runs</source>
        <translation>%1：%2，无法与多次运行之间的波动区分</translation>
    </message>
    <message>
        <source>%1 got worse: %2 (%3)</source>
        <translation>%1 变差：%2（%3）</translation>
    </message>
    <message>
        <source>%1 got better: %2 (%3)</source>
        <translation>%1 变好：%2（%3）</translation>
    </message>
    <message>
        <source>These are the means of %1 and %2 runs; the 99% interval of the change is %3.</source>
        <translation>以上是 %1 次和 %2 次运行的均值；变化的 99% 区间为 %3。</translation>
    </message>
    <message>
        <source>With one run a side, only a change of over %1% counts, as repeats differ by up to that.</source>
        <translation>每侧只有一次运行时，变化超过 %1% 才算数，因为重复运行之间可相差这么多。</translation>
    </message>
    <message>
        <source>With so few runs, only a change of over %1% counts, as repeats differ by up to that.</source>
        <translation>运行次数太少，变化超过 %1% 才算数，因为重复运行之间可相差这么多。</translation>
    </message>
    <message>
        <source>It comes from the server&apos;s log, and so follows the load too.</source>
        <translation>该数值来自服务日志，因此也随负载变化。</translation>
    </message>
    <message>
        <source>The other way: %1, %2.</source>
        <translation>方向相反的是%1：%2。</translation>
    </message>
    <message>
        <source>benchmark</source>
        <translation>压测工具</translation>
    </message>
    <message>
        <source>data set</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>number of requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>request rate</source>
        <translation>请求速率</translation>
    </message>
    <message>
        <source>concurrency</source>
        <translation>并发数</translation>
    </message>
    <message>
        <source>input length</source>
        <translation>输入长度</translation>
    </message>
    <message>
        <source>output length</source>
        <translation>输出长度</translation>
    </message>
    <message>
        <source>model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Means by %1</source>
        <translation>按 %1 分组的均值</translation>
    </message>
    <message>
        <source>These vary too: %1.</source>
        <translation>以下设置也有变化：%1。</translation>
    </message>
    <message>
        <source>benchmark results</source>
        <translation>压测结果</translation>
    </message>
    <message>
        <source>Speed cannot be judged without a benchmark, a busy server, replays or steps in both runs.</source>
        <translation>两次运行都有压测结果、繁忙服务的日志、重放或 step 时才能判断快慢。</translation>
    </message>
    <message>
        <source>%1: only %2 and its repeats count. Left out, for a failure, another setup or another workload: %3.</source>
        <translation>%1：只统计 %2 及其重复运行。因失败、设置不同或负载不同而未计入：%3。</translation>
    </message>
    <message>
        <source>%1: of %2 benchmark results, the last with the most requests counts.</source>
        <translation>%1：共有 %2 个压测结果，取请求数最多者中的最后一个。</translation>
    </message>
    <message>
        <source>New in the candidate: %1 (%2).</source>
        <translation>候选中新出现：%1（%2）。</translation>
    </message>
    <message>
        <source>What differs: %1, and %2 more.</source>
        <translation>差异：%1，另有 %2 项。</translation>
    </message>
    <message>
        <source>What differs: %1.</source>
        <translation>差异：%1。</translation>
    </message>
    <message>
        <source>Both runs failed in the same way. %1</source>
        <translation>两次运行以相同方式失败。%1</translation>
    </message>
    <message>
        <source>Both runs failed, but the candidate in another way. %1</source>
        <translation>两次运行都失败，但候选的失败方式不同。%1</translation>
    </message>
    <message>
        <source>The runs differ in %1.</source>
        <translation>两次运行在以下方面不同：%1。</translation>
    </message>
    <message>
        <source>No text came back, so the benchmark&apos;s figures mean nothing.</source>
        <translation>没有返回任何文本，因此压测数值没有意义。</translation>
    </message>
    <message>
        <source>No crash found, but %1 requests failed</source>
        <translation>未发现崩溃，但有请求失败：%1</translation>
    </message>
    <message>
        <source>%1 requests were running at the last report. See whether the process lives, and take its stacks with py-spy.</source>
        <translation>最后一条统计显示有 %1 个请求在运行。请确认进程是否存活，并用 py-spy 获取调用栈。</translation>
    </message>
    <message>
        <source>Stalled: nothing has been logged for %1</source>
        <translation>已停滞：%1 没有任何日志</translation>
    </message>
    <message>
        <source>Still starting</source>
        <translation>仍在启动</translation>
    </message>
    <message>
        <source>Still running</source>
        <translation>仍在运行</translation>
    </message>
    <message>
        <source>No failure so far.</source>
        <translation>目前没有失败。</translation>
    </message>
    <message>
        <source>Still starting: %1</source>
        <translation>仍在启动：%1</translation>
    </message>
    <message>
        <source>No failure so far, %1 after the log&apos;s first line.</source>
        <translation>自第一行日志起已过 %1，目前没有失败。</translation>
    </message>
    <message>
        <source>Over the runs</source>
        <translation>多次运行</translation>
    </message>
    <message>
        <source>%1 (%2), from the first report on</source>
        <translation>%1（%2），自第一条统计起</translation>
    </message>
    <message>
        <source>Of long logs, only the start and the end were compared.</source>
        <translation>较长的日志只对比了开头和结尾。</translation>
    </message>
    <message>
        <source>Where the logs part. %1: %2</source>
        <translation>日志分歧之处。%1：%2</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>设置与启动</translation>
    </message>
    <message>
        <source>No line before it is in both logs.</source>
        <translation>此前没有两份日志共有的行。</translation>
    </message>
    <message>
        <source>Both logs have the same messages</source>
        <translation>两份日志的消息相同</translation>
    </message>
    <message>
        <source>Numbers, ids and folders aside, neither has a line that the other lacks.</source>
        <translation>忽略数字、ID 和目录后，没有哪一行只出现在一份日志中。</translation>
    </message>
    <message>
        <source>Only in</source>
        <translation>仅见于</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Messages of one run alone</source>
        <translation>仅一次运行才有的消息</translation>
    </message>
    <message>
        <source>numbers, ids and folders aside</source>
        <translation>忽略数字、ID 和目录</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>随时间变化</translation>
    </message>
    <message>
        <source>from the first report on</source>
        <translation>自第一条统计起</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>时延</translation>
    </message>
    <message>
        <source>the share up to each time</source>
        <translation>不超过各时长的比例</translation>
    </message>
    <message>
        <source>No setting or version that both runs state.</source>
        <translation>两次运行都给出的设置和版本中没有差异。</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>No serving figures in this data</source>
        <translation>数据中没有服务指标</translation>
    </message>
    <message>
        <source>This needs a benchmark&apos;s result, or the log of a busy server, from each run.</source>
        <translation>需要两次运行各自的压测结果或繁忙服务的日志。</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>one run a side</source>
        <translation>每侧一次运行</translation>
    </message>
    <message>
        <source>the means of %1 and %2 runs</source>
        <translation>%1 次和 %2 次运行的均值</translation>
    </message>
    <message>
        <source>Keep the lines and the diagnosis up with the files (F)</source>
        <translation>让日志行和诊断跟随文件更新（F）</translation>
    </message>
    <message>
        <source>Generation</source>
        <translation>生成</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>Acceptance</source>
        <translation>接受长度</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐</translation>
    </message>
    <message>
        <source>Cache and graphs</source>
        <translation>缓存与图</translation>
    </message>
    <message>
        <source>Show the selected moment there</source>
        <translation>在该页签中显示所选时刻</translation>
    </message>
    <message>
        <source>%1 while busy</source>
        <translation>繁忙时 %1</translation>
    </message>
    <message>
        <source>Latencies are not in this data.
Add the benchmark&apos;s result, or a saved /metrics page.</source>
        <translation>数据中没有时延。
请加入压测结果或保存的 /metrics 页面。</translation>
    </message>
    <message>
        <source>only percentiles are stated</source>
        <translation>只给出了分位数</translation>
    </message>
    <message>
        <source>Batches seen</source>
        <translation>所见批次</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>吞吐 %1</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>Open the log of a vLLM or SGLang server that was under load, with the benchmark&apos;s result and the server&apos;s metrics in the same folder.</source>
        <translation>请打开有负载的 vLLM 或 SGLang 服务日志，并把压测结果和服务指标放在同一文件夹中。</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>参数扫描</translation>
    </message>
    <message>
        <source>against</source>
        <translation>对</translation>
    </message>
    <message>
        <source>Open on timeline, replays, graph, log, operators, memory, advisor, serving, inputs or compare.</source>
        <translation>打开时显示 timeline、replays、graph、log、operators、memory、advisor、serving、inputs 或 compare。</translation>
    </message>
    <message>
        <source>Stop following</source>
        <translation>停止跟踪</translation>
    </message>
    <message>
        <source>The log was written a moment ago, so the job may still be starting.</source>
        <translation>日志刚刚还在写入，任务可能仍在启动。</translation>
    </message>
    <message>
        <source>Marked places</source>
        <translation>标注的位置</translation>
    </message>
    <message>
        <source>Other than the defaults</source>
        <translation>与默认值不同的参数</translation>
    </message>
    <message>
        <source>As the engine logged them</source>
        <translation>引擎记录的参数</translation>
    </message>
    <message>
        <source>Launch arguments</source>
        <translation>启动参数</translation>
    </message>
    <message>
        <source>It was written by a later npulens.</source>
        <translation>它由更新版本的 npulens 写入。</translation>
    </message>
    <message>
        <source>It is damaged.</source>
        <translation>文件已损坏。</translation>
    </message>
    <message>
        <source>Open the run</source>
        <translation>打开这次运行</translation>
    </message>
    <message>
        <source>Its files are no longer at %1.</source>
        <translation>其文件已不在 %1。</translation>
    </message>
    <message>
        <source>Note on %1</source>
        <translation>%1 的备注</translation>
    </message>
    <message>
        <source>It is kept with this run and goes into its report. Empty it to remove it. Ctrl+Enter saves.</source>
        <translation>备注随这次运行保存，并写入报告。清空内容即可删除。按 Ctrl+Enter 保存。</translation>
    </message>
    <message>
        <source>Remove the pattern</source>
        <translation>删除模式</translation>
    </message>
    <message>
        <source>Remove %1 for good?</source>
        <translation>永久删除 %1？</translation>
    </message>
    <message>
        <source>Fold tracebacks and repeated lines</source>
        <translation>折叠调用栈和重复的行</translation>
    </message>
    <message>
        <source>Note…</source>
        <translation>备注…</translation>
    </message>
    <message>
        <source>Edit pattern</source>
        <translation>编辑模式</translation>
    </message>
    <message>
        <source>It does not match the line above.</source>
        <translation>它与上面的行不匹配。</translation>
    </message>
    <message>
        <source>%1 more like it</source>
        <translation>另有 %1 个相同</translation>
    </message>
    <message>
        <source>A finding, an operator, a run, an error code or a command</source>
        <translation>发现、算子、运行、错误码或命令</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前进</translation>
    </message>
    <message>
        <source>Search    Ctrl+K</source>
        <translation>搜索    Ctrl+K</translation>
    </message>
    <message>
        <source>Larger text</source>
        <translation>放大文字</translation>
    </message>
    <message>
        <source>Smaller text</source>
        <translation>缩小文字</translation>
    </message>
    <message>
        <source>at most %1</source>
        <translation>最长 %1</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Error code</source>
        <translation>错误码</translation>
    </message>
    <message>
        <source>Knowledge</source>
        <translation>知识</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源码</translation>
    </message>
    <message>
        <source>Look for “%1” in your source</source>
        <translation>在你的源码中查找“%1”</translation>
    </message>
    <message>
        <source>Look for “%1” in your manuals</source>
        <translation>在你的手册中查找“%1”</translation>
    </message>
    <message>
        <source>Note on the selection…</source>
        <translation>为所选内容添加备注…</translation>
    </message>
    <message>
        <source>Your notes on this run cannot be read, and new ones will not be kept. %1</source>
        <translation>无法读取这次运行的备注，新的备注也不会保存。%1</translation>
    </message>
    <message>
        <source>Your notes were not saved. %1</source>
        <translation>备注未能保存。%1</translation>
    </message>
    <message>
        <source>A note needs a place. Select a log line, or a slice or range on the timeline.</source>
        <translation>备注需要一个位置。请选择一行日志，或时间线上的一个片段或范围。</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>显示日志</translation>
    </message>
    <message>
        <source>What more data would show</source>
        <translation>补充数据后可查看的内容</translation>
    </message>
    <message>
        <source>Not in this data</source>
        <translation>当前数据中没有</translation>
    </message>
    <message>
        <source>Search everything</source>
        <translation>全局搜索</translation>
    </message>
    <message>
        <source>Back, forward</source>
        <translation>后退、前进</translation>
    </message>
    <message>
        <source>Note on the selection</source>
        <translation>为所选内容添加备注</translation>
    </message>
    <message>
        <source>Larger text, smaller text</source>
        <translation>放大、缩小文字</translation>
    </message>
    <message>
        <source>Open the menus</source>
        <translation>打开菜单</translation>
    </message>
    <message>
        <source>A profile of a few steps, from `torch_npu.profiler`.</source>
        <translation>用 `torch_npu.profiler` 采集几个 step 的性能数据。</translation>
    </message>
    <message>
        <source>A profile, or a log that tells of loading, compiling or capturing.</source>
        <translation>性能数据，或记录了加载、编译或捕获过程的日志。</translation>
    </message>
    <message>
        <source>A profile of a job in graph mode.</source>
        <translation>图模式作业的性能数据。</translation>
    </message>
    <message>
        <source>A dump from `graph.debug_dump()`, or a profile with replays.</source>
        <translation>`graph.debug_dump()` 导出的图，或含有重放的性能数据。</translation>
    </message>
    <message>
        <source>The job&apos;s output, and CANN&apos;s plog.</source>
        <translation>作业的输出和 CANN 的 plog。</translation>
    </message>
    <message>
        <source>A profile recorded with `profile_memory=True`.</source>
        <translation>以 `profile_memory=True` 采集的性能数据。</translation>
    </message>
    <message>
        <source>The log of a server under load, or a benchmark&apos;s result.</source>
        <translation>有负载时的服务日志，或压测结果。</translation>
    </message>
    <message>
        <source>Training stops at step %1 of %2</source>
        <translation>训练停在第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>The candidate failed or stopped short, which trips --fail-on.</source>
        <translation>候选运行失败或中途停止，因此触发 --fail-on。</translation>
    </message>
    <message>
        <source>the node %1</source>
        <translation>节点 %1</translation>
    </message>
    <message>
        <source>No failure in what was read, but nothing came from %1</source>
        <translation>已读取的内容中没有失败，但没有来自 %1 的数据</translation>
    </message>
    <message>
        <source>Of %1 nodes, no bundle is here from %2.</source>
        <translation>%1 个节点中，缺少 %2 的诊断包。</translation>
    </message>
    <message>
        <source>The bundle to write; - is standard output, and %N the name of this node.</source>
        <translation>要写入的诊断包；- 表示标准输出，%N 表示本节点的名称。</translation>
    </message>
    <message>
        <source>With %N: all nodes of the job, such as npu[01-16], if not Slurm&apos;s.</source>
        <translation>配合 %N：作业的全部节点，如 npu[01-16]；默认取自 Slurm。</translation>
    </message>
    <message>
        <source>--nodes needs a bundle for each node, such as -o bundles/%N.tar.gz.</source>
        <translation>--nodes 要求每个节点各写一个诊断包，如 -o bundles/%N.tar.gz。</translation>
    </message>
    <message>
        <source>The list of nodes is not of the form npu[01-16],head.</source>
        <translation>节点列表不符合 npu[01-16],head 的形式。</translation>
    </message>
    <message>
        <source>This node, %1, is not in the list of nodes.</source>
        <translation>本节点 %1 不在节点列表中。</translation>
    </message>
    <message>
        <source>Write the bundles outside %1, which is collected.</source>
        <translation>%1 是被采集的路径，请把诊断包写到它之外。</translation>
    </message>
    <message>
        <source>Executions</source>
        <translation>执行次数</translation>
    </message>
    <message>
        <source>A database cannot be redacted.</source>
        <translation>数据库无法脱敏。</translation>
    </message>
    <message>
        <source>%1, %2 before packing. Redaction goes by patterns: look through it before you share it.</source>
        <translation>%1，压缩前 %2。脱敏依据模式匹配，分享前请先检查。</translation>
    </message>
    <message>
        <source>%1, %2 before packing. Logs can hold prompts, addresses and user names, which --redact hides.</source>
        <translation>%1，压缩前 %2。日志可能含有提示词、地址和用户名，可用 --redact 隐藏。</translation>
    </message>
    <message>
        <source>From here on, one run stands for each side.</source>
        <translation>以下各节中，每一侧各取一次运行。</translation>
    </message>
    <message>
        <source>Redact the nodes&apos; bundles together: collect their folder with --redact.</source>
        <translation>请对各节点的收集包一起脱敏：用 --redact 收集它们所在的文件夹。</translation>
    </message>
</context>
</TS>
