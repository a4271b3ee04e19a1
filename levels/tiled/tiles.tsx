<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="32" tileheight="32" tilecount="7" columns="7">
 <image source="tiles.png" width="224" height="32"/>
 <tile id="2" type="floor">
  <properties>
   <property name="floor" type="float" value="-0.3"/>
   <property name="height" type="float" value="3.1"/>
  </properties>
 </tile>
 <tile id="3" type="wall"/>
 <tile id="4" type="wall"/>
 <tile id="5" type="door"/>
 <tile id="6" type="light">
  <properties>
   <property name="kind" value="panel"/>
  </properties>
 </tile>
</tileset>
