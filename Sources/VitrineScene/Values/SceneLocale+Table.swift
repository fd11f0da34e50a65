extension SceneLocale {
  /// The facts are those of the GNU C Library's locales, with which the tests compare them.
  ///
  /// A row has a name, the decimal and the thousands separator, the format of `%x`, the format of `date` unless that is
  /// the usual one, and then either its names or an earlier row that has the same. The names are the days from Sunday,
  /// short and then long, and the months likewise. A language's first row stands for the language.
  static var rows: [StaticString] {
    [
      """
      en_US|.|,|%m/%d/%Y|%a %b %-d %Y|Sun;Mon;Tue;Wed;Thu;Fri;Sat;Sunday;Monday;Tuesday;Wednesday;Thursday;Friday;\
      Saturday;Jan;Feb;Mar;Apr;May;Jun;Jul;Aug;Sep;Oct;Nov;Dec;January;February;March;April;May;June;July;August;\
      September;October;November;December
      """,
      "en_GB|.|,|%d/%m/%y||en_US",
      "en_AU|.|,|%d/%m/%y||en_US",
      "en_CA|.|,|%Y-%m-%d||en_US",
      "en_IE|.|,|%d/%m/%y||en_US",
      "en_NZ|.|,|%d/%m/%y||en_US",
      """
      de_DE|,|.|%d.%m.%Y|%a %-d. %b %Y|So;Mo;Di;Mi;Do;Fr;Sa;Sonntag;Montag;Dienstag;Mittwoch;Donnerstag;Freitag;\
      Samstag;Jan;Feb;Mär;Apr;Mai;Jun;Jul;Aug;Sep;Okt;Nov;Dez;Januar;Februar;März;April;Mai;Juni;Juli;August;\
      September;Oktober;November;Dezember
      """,
      """
      de_AT|,|.|%Y-%m-%d|%a %-d. %b %Y|So;Mo;Di;Mi;Do;Fr;Sa;Sonntag;Montag;Dienstag;Mittwoch;Donnerstag;Freitag;\
      Samstag;Jän;Feb;Mär;Apr;Mai;Jun;Jul;Aug;Sep;Okt;Nov;Dez;Jänner;Februar;März;April;Mai;Juni;Juli;August;\
      September;Oktober;November;Dezember
      """,
      "de_CH|.|’|%d.%m.%Y|%a %-d. %b %Y|de_DE",
      "de_BE|,|.|%Y-%m-%d|%a %-d. %b %Y|de_DE",
      "de_LU|,|.|%Y-%m-%d|%a %-d. %b %Y|de_DE",
      """
      fr_FR|,|\u{202F}|%d/%m/%Y||dim.;lun.;mar.;mer.;jeu.;ven.;sam.;dimanche;lundi;mardi;mercredi;jeudi;vendredi;\
      samedi;janv.;févr.;mars;avril;mai;juin;juil.;août;sept.;oct.;nov.;déc.;janvier;février;mars;avril;mai;juin;\
      juillet;août;septembre;octobre;novembre;décembre
      """,
      """
      fr_BE|,|.|%d/%m/%y||dim;lun;mar;mer;jeu;ven;sam;dimanche;lundi;mardi;mercredi;jeudi;vendredi;samedi;jan;fév;\
      mar;avr;mai;jun;jui;aoû;sep;oct;nov;déc;janvier;février;mars;avril;mai;juin;juillet;août;septembre;octobre;\
      novembre;décembre
      """,
      "fr_CA|,|\u{202F}|%Y-%m-%d||fr_BE",
      "fr_CH|.|’|%d. %m. %y||fr_BE",
      """
      es_ES|,|.|%d/%m/%y||dom;lun;mar;mié;jue;vie;sáb;domingo;lunes;martes;miércoles;jueves;viernes;sábado;ene;\
      feb;mar;abr;may;jun;jul;ago;sep;oct;nov;dic;enero;febrero;marzo;abril;mayo;junio;julio;agosto;septiembre;\
      octubre;noviembre;diciembre
      """,
      "es_MX|.|\u{202F}|%d/%m/%y||es_ES",
      "es_AR|,|.|%d/%m/%y||es_ES",
      "es_CO|,|.|%d/%m/%y||es_ES",
      "es_CL|,|.|%d/%m/%y||es_ES",
      """
      it_IT|,|.|%d/%m/%Y||dom;lun;mar;mer;gio;ven;sab;domenica;lunedì;martedì;mercoledì;giovedì;venerdì;sabato;\
      gen;feb;mar;apr;mag;giu;lug;ago;set;ott;nov;dic;gennaio;febbraio;marzo;aprile;maggio;giugno;luglio;agosto;\
      settembre;ottobre;novembre;dicembre
      """,
      """
      pt_PT|,||%d/%m/%Y||dom;seg;ter;qua;qui;sex;sáb;domingo;segunda;terça;quarta;quinta;sexta;sábado;jan;fev;mar;\
      abr;mai;jun;jul;ago;set;out;nov;dez;janeiro;fevereiro;março;abril;maio;junho;julho;agosto;setembro;outubro;\
      novembro;dezembro
      """,
      "pt_BR|,|.|%d/%m/%Y||pt_PT",
      """
      nl_NL|,|.|%d-%m-%y||zo;ma;di;wo;do;vr;za;zondag;maandag;dinsdag;woensdag;donderdag;vrijdag;zaterdag;jan;feb;\
      mrt;apr;mei;jun;jul;aug;sep;okt;nov;dec;januari;februari;maart;april;mei;juni;juli;augustus;september;\
      oktober;november;december
      """,
      "nl_BE|,|.|%d-%m-%y||nl_NL",
      """
      sv_SE|,|\u{202F}|%Y-%m-%d||sön;mån;tis;ons;tor;fre;lör;söndag;måndag;tisdag;onsdag;torsdag;fredag;lördag;\
      jan;feb;mar;apr;maj;jun;jul;aug;sep;okt;nov;dec;januari;februari;mars;april;maj;juni;juli;augusti;september;\
      oktober;november;december
      """,
      """
      da_DK|,|.|%d-%m-%Y|%a %-d. %b %Y|søn;man;tir;ons;tor;fre;lør;søndag;mandag;tirsdag;onsdag;torsdag;fredag;\
      lørdag;jan;feb;mar;apr;maj;jun;jul;aug;sep;okt;nov;dec;januar;februar;marts;april;maj;juni;juli;august;\
      september;oktober;november;december
      """,
      """
      nb_NO|,|\u{202F}|%d. %b %Y|%a %-d. %b %Y|sø.;ma.;ti.;on.;to.;fr.;lø.;søndag;mandag;tirsdag;onsdag;torsdag;\
      fredag;lørdag;jan.;feb.;mars;april;mai;juni;juli;aug.;sep.;okt.;nov.;des.;januar;februar;mars;april;mai;\
      juni;juli;august;september;oktober;november;desember
      """,
      """
      fi_FI|,|\u{202F}|%d.%m.%Y|%a %-d. %b %Y|su;ma;ti;ke;to;pe;la;sunnuntai;maanantai;tiistai;keskiviikko;\
      torstai;perjantai;lauantai;tammi;helmi;maalis;huhti;touko;kesä;heinä;elo;syys;loka;marras;joulu;tammikuu;\
      helmikuu;maaliskuu;huhtikuu;toukokuu;kesäkuu;heinäkuu;elokuu;syyskuu;lokakuu;marraskuu;joulukuu
      """,
      """
      pl_PL|,|\u{202F}|%d.%m.%Y||nie;pon;wto;śro;czw;pią;sob;niedziela;poniedziałek;wtorek;środa;czwartek;piątek;\
      sobota;sty;lut;mar;kwi;maj;cze;lip;sie;wrz;paź;lis;gru;stycznia;lutego;marca;kwietnia;maja;czerwca;lipca;\
      sierpnia;września;października;listopada;grudnia
      """,
      """
      cs_CZ|,|\u{202F}|%-d.%-m.%Y|%a %-d. %b %Y|Ne;Po;Út;St;Čt;Pá;So;Neděle;Pondělí;Úterý;Středa;Čtvrtek;Pátek;\
      Sobota;led;úno;bře;dub;kvě;čen;čec;srp;zář;říj;lis;pro;ledna;února;března;dubna;května;června;července;\
      srpna;září;října;listopadu;prosince
      """,
      """
      sk_SK|,|\u{202F}|%d.%m.%Y|%a %-d. %b %Y|Ne;Po;Ut;St;Št;Pi;So;Nedeľa;Pondelok;Utorok;Streda;Štvrtok;Piatok;\
      Sobota;jan;feb;mar;apr;máj;jún;júl;aug;sep;okt;nov;dec;január;február;marec;apríl;máj;jún;júl;august;\
      september;október;november;december
      """,
      """
      sl_SI|,|.|%d. %m. %Y|%a %-d. %b %Y|ned;pon;tor;sre;čet;pet;sob;nedelja;ponedeljek;torek;sreda;četrtek;petek;\
      sobota;jan;feb;mar;apr;maj;jun;jul;avg;sep;okt;nov;dec;januar;februar;marec;april;maj;junij;julij;avgust;\
      september;oktober;november;december
      """,
      """
      hr_HR|,|.|%d.%m.%Y|%a %-d. %b %Y|ned;pon;uto;sri;čet;pet;sub;nedjelja;ponedjeljak;utorak;srijeda;četvrtak;\
      petak;subota;sij;velj;ožu;tra;svi;lip;srp;kol;ruj;lis;stu;pro;siječnja;veljače;ožujka;travnja;svibnja;\
      lipnja;srpnja;kolovoza;rujna;listopada;studenoga;prosinca
      """,
      """
      hu_HU|,|.|%Y-%m-%d|%Y. %b %-d., %a|v;h;k;sze;cs;p;szo;vasárnap;hétfő;kedd;szerda;csütörtök;péntek;szombat;\
      jan;febr;márc;ápr;máj;jún;júl;aug;szept;okt;nov;dec;január;február;március;április;május;június;július;\
      augusztus;szeptember;október;november;december
      """,
      """
      ro_RO|,|.|%d.%m.%Y||Du;Lu;Ma;Mi;Jo;Vi;Sb;duminică;luni;marți;miercuri;joi;vineri;sâmbătă;ian;feb;mar;apr;\
      mai;iun;iul;aug;sep;oct;nov;dec;ianuarie;februarie;martie;aprilie;mai;iunie;iulie;august;septembrie;\
      octombrie;noiembrie;decembrie
      """,
      """
      bg_BG|,||%e.%m.%Y||нд;пн;вт;ср;чт;пт;сб;неделя;понеделник;вторник;сряда;четвъртък;петък;събота;яну;фев;мар;\
      апр;май;юни;юли;авг;сеп;окт;ное;дек;януари;февруари;март;април;май;юни;юли;август;септември;октомври;\
      ноември;декември
      """,
      """
      el_GR|,|.|%d/%m/%Y||Κυρ;Δευ;Τρι;Τετ;Πεμ;Παρ;Σαβ;Κυριακή;Δευτέρα;Τρίτη;Τετάρτη;Πέμπτη;Παρασκευή;Σάββατο;Ιαν;\
      Φεβ;Μαρ;Απρ;Μαΐ;Ιουν;Ιουλ;Αυγ;Σεπ;Οκτ;Νοε;Δεκ;Ιανουαρίου;Φεβρουαρίου;Μαρτίου;Απριλίου;Μαΐου;Ιουνίου;Ιουλίου;\
      Αυγούστου;Σεπτεμβρίου;Οκτωβρίου;Νοεμβρίου;Δεκεμβρίου
      """,
      """
      tr_TR|,|.|%d-%m-%Y||Paz;Pzt;Sal;Çrş;Prş;Cum;Cts;Pazar;Pazartesi;Salı;Çarşamba;Perşembe;Cuma;Cumartesi;Oca;\
      Şub;Mar;Nis;May;Haz;Tem;Ağu;Eyl;Eki;Kas;Ara;Ocak;Şubat;Mart;Nisan;Mayıs;Haziran;Temmuz;Ağustos;Eylül;Ekim;\
      Kasım;Aralık
      """,
      """
      ru_RU|,|\u{202F}|%d.%m.%Y||Вс;Пн;Вт;Ср;Чт;Пт;Сб;Воскресенье;Понедельник;Вторник;Среда;Четверг;Пятница;\
      Суббота;янв;фев;мар;апр;мая;июн;июл;авг;сен;окт;ноя;дек;января;февраля;марта;апреля;мая;июня;июля;августа;\
      сентября;октября;ноября;декабря
      """,
      """
      uk_UA|,|\u{202F}|%d.%m.%y||нд;пн;вт;ср;чт;пт;сб;неділя;понеділок;вівторок;середа;четвер;п'ятниця;субота;січ;\
      лют;бер;кві;тра;чер;лип;сер;вер;жов;лис;гру;січня;лютого;березня;квітня;травня;червня;липня;серпня;вересня;\
      жовтня;листопада;грудня
      """,
      """
      et_EE|,|\u{202F}|%d.%m.%Y|%a %-d. %b %Y|P;E;T;K;N;R;L;pühapäev;esmaspäev;teisipäev;kolmapäev;neljapäev;\
      reede;laupäev;jaan ;veebr;märts;apr  ;mai  ;juuni;juuli;aug  ;sept ;okt  ;nov  ;dets ;jaanuar;veebruar;\
      märts;aprill;mai;juuni;juuli;august;september;oktoober;november;detsember
      """,
      """
      lv_LV|,|\u{202F}|%Y.%m.%d.|%a %-d. %b %Y|Sv;P\u{A0};O\u{A0};T\u{A0};C\u{A0};Pk;S\u{A0};svētdiena;pirmdiena;\
      otrdiena;trešdiena;ceturtdiena;piektdiena;sestdiena;jan;feb;mar;apr;mai;jūn;jūl;aug;sep;okt;nov;dec;\
      janvāris;februāris;marts;aprīlis;maijs;jūnijs;jūlijs;augusts;septembris;oktobris;novembris;decembris
      """,
      """
      lt_LT|,|.|%Y-%m-%d|%Y %b %-d, %a|Sk;Pr;An;Tr;Kt;Pn;Št;Sekmadienis;Pirmadienis;Antradienis;Trečiadienis;\
      Ketvirtadienis;Penktadienis;Šeštadienis;saus.;vas.;kov.;bal.;geg.;birž.;liep.;rugp.;rugs.;spal.;lapkr.;\
      gruod.;sausio;vasario;kovo;balandžio;gegužės;birželio;liepos;rugpjūčio;rugsėjo;spalio;lapkričio;gruodžio
      """,
      """
      ca_ES|,|.|%-d/%-m/%y||dg.;dl.;dt.;dc.;dj.;dv.;ds.;diumenge;dilluns;dimarts;dimecres;dijous;divendres;\
      dissabte;de gen.;de febr.;de març;d’abr.;de maig;de juny;de jul.;d’ag.;de set.;d’oct.;de nov.;de des.;\
      de gener;de febrer;de març;d’abril;de maig;de juny;de juliol;d’agost;de setembre;d’octubre;de novembre;\
      de desembre
      """,
      """
      id_ID|,|.|%d/%m/%y||Min;Sen;Sel;Rab;Kam;Jum;Sab;Minggu;Senin;Selasa;Rabu;Kamis;Jumat;Sabtu;Jan;Feb;Mar;Apr;\
      Mei;Jun;Jul;Agu;Sep;Okt;Nov;Des;Januari;Februari;Maret;April;Mei;Juni;Juli;Agustus;September;Oktober;\
      November;Desember
      """,
      """
      vi_VN|,|.|%d/%m/%Y||CN;T2;T3;T4;T5;T6;T7;Chủ nhật;Thứ hai;Thứ ba;Thứ tư;Thứ năm;Thứ sáu;Thứ bảy;Thg 1;Thg 2;\
      Thg 3;Thg 4;Thg 5;Thg 6;Thg 7;Thg 8;Thg 9;Thg 10;Thg 11;Thg 12;Tháng 1;Tháng 2;Tháng 3;Tháng 4;Tháng 5;\
      Tháng 6;Tháng 7;Tháng 8;Tháng 9;Tháng 10;Tháng 11;Tháng 12
      """,
      """
      he_IL|.|,|%d/%m/%y||א';ב';ג';ד';ה';ו';ש';ראשון;שני;שלישי;רביעי;חמישי;שישי;שבת;ינו;פבר;מרץ;אפר;מאי;יונ;יול;\
      אוג;ספט;אוק;נוב;דצמ;ינואר;פברואר;מרץ;אפריל;מאי;יוני;יולי;אוגוסט;ספטמבר;אוקטובר;נובמבר;דצמבר
      """,
      """
      ja_JP|.|,|%Y年%m月%d日|%Y年%-m月%-d日 %a|日;月;火;水;木;金;土;日曜日;月曜日;火曜日;水曜日;木曜日;金曜日;土曜日; 1月; 2月; 3月; 4月; 5月; 6月; 7月;\
      \u{20}8月; 9月;10月;11月;12月;1月;2月;3月;4月;5月;6月;7月;8月;9月;10月;11月;12月
      """,
      """
      ko_KR|.|,|%Y년 %m월 %d일|%Y년 %-m월 %-d일 %a|일;월;화;수;목;금;토;일요일;월요일;화요일;수요일;목요일;금요일;토요일; 1월; 2월; 3월; 4월; 5월; 6월;\
      \u{20}7월; 8월; 9월;10월;11월;12월;1월;2월;3월;4월;5월;6월;7월;8월;9월;10월;11월;12월
      """,
      """
      zh_CN|.|,|%Y年%m月%d日|%Y年%-m月%-d日 %A|日;一;二;三;四;五;六;星期日;星期一;星期二;星期三;星期四;星期五;星期六;1月;2月;3月;4月;5月;6月;7月;8月;9月;10月;\
      11月;12月;一月;二月;三月;四月;五月;六月;七月;八月;九月;十月;十一月;十二月
      """,
      """
      zh_TW|.|,|%Y年%m月%d日|%Y年%-m月%-d日 %A|日;一;二;三;四;五;六;週日;週一;週二;週三;週四;週五;週六; 1月; 2月; 3月; 4月; 5月; 6月; 7月; 8月; 9月;\
      10月;11月;12月;一月;二月;三月;四月;五月;六月;七月;八月;九月;十月;十一月;十二月
      """,
    ]
  }
}
