"""What is said at sic bo in Chinese and Vietnamese, and in English besides the bets' own names."""

from games.core.names import vocabulary

_ENGLISH = {
    "any triple": "three of a kind, 3 of a kind, any three of a kind, any 3 of a kind, all triples, three alike",
    "combo": "two dice combination, two dice combo, 2 dice combination, 2 dice combo, duo",
    "face": "single die, single dice, single number, one die",
    "total": "three dice total, 3 dice total",
    "double": "two of a kind, 2 of a kind",
}
_DIGITS = ["", *"一二三四五六七八九"]
_TENS = ["", "十", *(f"{digit}十" for digit in _DIGITS[2:])]
_NUMERALS = {str(n): _TENS[n // 10] + _DIGITS[n % 10] for n in range(1, 100)}
# 150 is said in full as 一百五十, or for short as 一百五. Before a scale, two is also 两.
_NUMERALS |= {
    f"{n}{part}{zeros}": ",".join(
        first + scale + rest
        for first in ("二两兩" if n == 2 else _DIGITS[n])
        for rest in ((_DIGITS[part], _DIGITS[part] + lower) if part else ("",))
    )
    for zeros, scale, lower in (("0", "百", "十"), ("00", "千", "百"))
    for n in range(1, 10)
    for part in range(10)
}
_CHINESE = {
    "big": "大, da, dai",
    "big and small": "大小",
    "total odd and total even": "单双, 單雙",
    "small": "小, xiao, siu, sai",
    "total odd": "单, 單, 单数, 單數, dan",
    "total even": "双, 雙, 双数, 雙數, shuang",
    "any triple": "全围, 全圍, 全骰, 任意围骰, 任意圍骰, 任意豹子, 任何围骰, 任何圍骰, quan wei",
    "triple": "围骰, 圍骰, 围, 圍, 豹子, 三个, 三個, baozi",
    "double": "对子, 對子, 一对, 一對, 两个, 兩個, 对, 對, 长牌, 長牌, 双骰, 雙骰",
    "combo": "短牌, 牌九, 牌九式, 组合, 組合",
    "face": "三军, 三軍, 单骰, 單骰",
    "total": "点数, 點數, 总点数, 總點數, 总点, 總點, 总和, 總和, 和值",
    "points": "点, 點",
    "bet": "押, 压, 壓, 买, 買, 下注, 投注, 下, 我",
    "and": "和",
    "each": "各",
    "chips": "元, 块, 塊, 蚊, 筹码, 籌碼",
    "all": "全押, 梭哈",
    **_NUMERALS,
}
_VIETNAMESE = {
    "big": "lớn",
    "small": "nhỏ",
    "total odd": "lẻ, tổng lẻ",
    "total even": "chẵn, tổng chẵn",
    "any triple": "bão bất kỳ, bão bất kì, bộ ba bất kỳ, bộ ba bất kì, bộ 3 bất kỳ",
    "triple": "bão, bộ ba, bộ ba đồng nhất, bộ ba cụ thể, ba con",
    "double": "đôi, cặp đôi, bộ đôi, bộ đôi đồng nhất",
    "combo": "cặp, cặp số, kết hợp",
    "face": "đơn, số đơn, một số, mặt",
    "total": "tổng, tổng điểm",
    "points": "điểm, nút",
    "bet": "đặt, cược, đặt cược, đánh, cửa, theo",
    "on": "vào",
    "and": "và",
    "each": "mỗi, mỗi cửa",
    "chips": "đ, đồng, vnd, xu",
    "k": "nghìn, ngàn",
    "m": "triệu, tr",
    "number": "số",
    "all": "tất tay",
}
# Unlike an accent, the stroke of đ is not folded away, and many keyboards leave it out.
_WITHOUT_STROKES = {meaning: ways.replace("đ", "d") for meaning, ways in _VIETNAMESE.items()}

VOCABULARY = vocabulary(_ENGLISH) | vocabulary(_CHINESE) | vocabulary(_VIETNAMESE) | vocabulary(_WITHOUT_STROKES)
