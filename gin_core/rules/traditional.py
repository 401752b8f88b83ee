"""Traditional characters as simplified ones, as far as the words of cards, moves and positions need."""

_PAIRS = (
    "丟丢 倆俩 個个 們们 備备 僅仅 兒儿 內内 兩两 凱凯 別别 則则 剛刚 動动 勝胜 勵励 區区 問问 喫吃 單单 "
    "嗎吗 圖图 場场 塊块 塢坞 奧奥 妳你 對对 幫帮 幾几 庫库 廢废 張张 後后 從从 愛爱 撿捡 數数 時时 暫暂 "
    "條条 棄弃 標标 檻槛 歸归 氣气 沒没 淚泪 準准 為为 無无 爲为 獎奖 現现 畫画 當当 發发 確确 磚砖 約约 "
    "紅红 組组 經经 線线 總总 纔才 義义 臉脸 與与 舊旧 莊庄 萊莱 號号 裏里 裝装 裡里 褲裤 規规 計计 記记 "
    "許许 該该 詳详 語语 請请 謝谢 負负 責责 贏赢 輪轮 輸输 這这 過过 還还 鈎钩 鉤钩 錄录 門门 開开 間间 "
    "隊队 階阶 隻只 雙双 雜杂 頂顶 順顺 領领 題题 餘余 馬马 麼么 點点 "
)
_SIMPLIFIED = {ord(pair[0]): pair[1] for pair in _PAIRS.split()}


def simplified(text: str) -> str:
    """Return `text` in simplified characters, each in its place."""
    return text.translate(_SIMPLIFIED)
